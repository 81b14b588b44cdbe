#pragma once

#include "core/meaning/targets/box_set.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

/// One tensor of a contract, read as a `BoxSet`.
struct BoxTable {
    /// The tensor's last axis has size 4, unless it is empty. `sizes` has one image size for all rows, or one for each
    /// position along the first axis, or none if they are not known.
    BoxTable(Tensor boxes, std::vector<Sides> sizes, BoxColumns layout);

    /// Whether it has boxes, and all of them are too small to be in pixels.
    [[nodiscard]] bool looksNormalized() const;
    /// The first box that is wrong in this format, as `got` and `index`.
    [[nodiscard]] std::optional<Mismatch> findFlaw(BoxFormat format) const;

    Tensor tensor;
    std::vector<Sides> images;
    BoxColumns columns;
    BoxSet set; ///< An unknown image has a placeholder size here.
};

} // namespace ti
