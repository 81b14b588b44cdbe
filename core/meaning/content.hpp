#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// The statistics of an item without its padded and erased regions. Those regions are filled after normalization, and
/// so say nothing about the recipe.
struct Content {
    std::vector<Moments> moments;           ///< One for each channel. Their counts are 0 if the item is all noise.
    std::vector<std::vector<double>> fills; ///< The colours of its constant regions.
    bool hasNoise = false;                  ///< Whether a region was erased with random numbers.

    /// `whole` are the moments of the whole item, which are returned if there is nothing to leave out.
    [[nodiscard]] static Content of(const ImageView& item, std::span<const Moments> whole);
};

} // namespace ti
