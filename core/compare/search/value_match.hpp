#pragma once

#include "core/compare/chain/value_map.hpp"
#include "core/compare/search/attempt.hpp"

namespace ti {

struct ValueMatch {
    ValueMap map;
    CauseSet causes;
    /// The error of the best linear fits, relative to B's contrast: 0 for the same image, and near 1 for an unrelated
    /// one. The worst tenth of the pixels is left out, so that a changed patch does not hide a match.
    double relativeError = 1;
};

/// Finds the channel order, scaling and gamma between two images of one size, with the fewest causes that fit.
/// A `block` above 1 compares means over blocks of that size, for images that were resampled differently.
[[nodiscard]] ValueMatch matchValues(const ImageView& a, const ImageView& b, const Recipes& recipes, Index block);

} // namespace ti
