#pragma once

#include "core/meaning/basis.hpp"
#include "core/meaning/targets/box_format.hpp"

#include <span>
#include <vector>

namespace ti {

struct BoxesOfPicture {
    Sides picture;
    std::vector<BoxNumbers> boxes; ///< Without rows of padding.
};

struct BoxReading {
    BoxFormat format; ///< The likeliest one, if the boxes do not decide it.
    bool decided = false;
    Basis basis = Basis::Inferred;
    /// Whether nearly all boxes are well formed and inside their picture in this format.
    bool fits = false;
};

/// Judges the format from all the boxes of a sample together.
[[nodiscard]] BoxReading readBoxFormat(std::span<const BoxesOfPicture> pictures);
/// The share of the boxes that are crossed or leave their picture when read in `format`; 0 if there are none.
[[nodiscard]] double misfitOf(BoxFormat format, std::span<const BoxesOfPicture> pictures);

} // namespace ti
