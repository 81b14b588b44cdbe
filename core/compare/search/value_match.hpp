#pragma once

#include "core/compare/chain/value_map.hpp"
#include "core/compare/search/attempt.hpp"

namespace ti {

struct ValueMatch {
    ValueMap map;
    CauseSet causes;
    /// What the best straight lines leave of the bulk of the pixels, as a share of B's contrast: 0 for the same
    /// image, near 1 for an unrelated one. The worst tenth is left out, so that a changed patch does not hide a
    /// match.
    double misfit = 1;
};

/// Finds the channel order, scaling and gamma between two images of one size, with the fewest causes that fit.
/// `block` above 1 compares means of that many pixels a side, for images that were resampled differently.
[[nodiscard]] ValueMatch matchValues(const ImageView& a, const ImageView& b, const Recipes& recipes, Index block);

} // namespace ti
