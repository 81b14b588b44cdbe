#pragma once

#include "core/compare/comparison.hpp"
#include "core/render/rendition.hpp"

namespace ti {

/// One item of a comparison, ready to be drawn with some of its causes undone.
struct PairView {
    Rendition a;
    Rendition b;
    /// B - A in the channel where it is largest, on a scale centred on 0. Nothing while their sizes differ.
    std::optional<Rendition> difference;
    std::optional<Errors> errors; ///< The errors of this item, in the units shown.
    Index itemOfA = 0;
};

/// The difference image with its contrast multiplied by `gain`.
[[nodiscard]] Rendition amplified(Rendition difference, double gain);

/// Both sides are shown as their model would see them, with no channels swapped, so that a difference stays visible.
[[nodiscard]] PairView pairViewOf(const Comparison& comparison, const CauseSet& undoneCauses, Index item,
                                  Index featureMap = 0);

} // namespace ti
