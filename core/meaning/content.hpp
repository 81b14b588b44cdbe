#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// An item's values with its padded and erased regions left out. Those are filled after the recipe, and so say nothing
/// about it.
struct Content {
    std::vector<Moments> moments;           ///< One for each channel. They are empty if it is all noise.
    std::vector<std::vector<double>> fills; ///< The colours of its constant regions.
    bool hasNoise = false;                  ///< Whether a region was erased with random numbers.

    /// `whole` are the item's own moments, which stand if there is nothing to leave out.
    [[nodiscard]] static Content of(const ImageView& item, std::span<const Moments> whole);
};

} // namespace ti
