#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// An image reduced to a fixed size and exposure, in its stored channel order.
struct Thumbnail {
    static constexpr Index kSide = 40;

    std::vector<std::array<float, 3>> pixels;

    /// The 0..255 level of a value in a channel.
    using LevelOf = std::function<double(Index channel, double value)>;

    /// `item` must have at least three channels. Without `levelOf`, its values are stretched over their own range.
    [[nodiscard]] static Thumbnail of(const ImageView& item, const LevelOf& levelOf);

    /// The mean distance between the first and third channel: 0 for grey, about 0.1 for a photo.
    [[nodiscard]] double colourfulness() const;
    [[nodiscard]] double distanceTo(const Thumbnail& other) const;
};

/// The colour bins of one histogram: eight hues at three saturations.
constexpr Index kColourCells = 24;
/// There are 17 histograms. The colours are binned by brightness (4), height in the image (3), texture (3) and distance
/// from the centre (2); the colours relative to the image's mean colour by brightness (3); and the colour changes
/// across weak and strong edges (2).
constexpr Index kColourFeatures = 17 * kColourCells;

/// Histograms of where reddish colours outweigh their bluish mirror images. Swapping the first and third channel
/// negates every feature, so a linear model on them cannot favour either order.
[[nodiscard]] std::vector<float> colourFeatures(const Thumbnail& thumbnail);

} // namespace ti
