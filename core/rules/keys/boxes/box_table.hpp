#pragma once

#include "core/meaning/targets/box_reading.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

/// One tensor of boxes, with the sizes of their images.
struct BoxTable {
    Tensor tensor; ///< Its last axis has size 4, unless it is empty.
    /// One for all rows, or one for each position along the first axis. Empty if they are not known.
    std::vector<Sides> images;
    /// A list needs no padding, so a row of zeros in one of its tables is an empty box.
    bool padsWithZeros = true;

    /// The boxes without padding, and without rows that hold NaN or Inf. An unknown image gets a placeholder size.
    [[nodiscard]] std::vector<BoxesOfImage> boxes() const;
    /// Whether it has boxes, and all of them are too small to be in pixels.
    [[nodiscard]] bool looksNormalized() const;
    /// The first box that is wrong in this format, as `got` and `index`.
    [[nodiscard]] std::optional<Mismatch> findFlaw(BoxFormat format) const;
};

} // namespace ti
