#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

#include <algorithm>

/// Measures of whether an item has the spatial structure of an image.
namespace ti {

/// Below this many pixels a side, there is too little structure to judge.
constexpr Index kSmallestImage = 12;

[[nodiscard]] inline bool isImageSized(const ImageView& item) {
    return isChannelLike(item.channels()) && std::min(item.height(), item.width()) >= kSmallestImage;
}

/// The mean absolute difference between neighbouring pixels, divided by that between distant pixels: about 0.15 for a
/// photo and 1 for noise.
[[nodiscard]] double roughnessOf(const ImageView& item);
/// The least edge agreement of colour channels. They give 0.8 and more; flow, normals and feature maps give about 0.
constexpr double kColourAgreement = 0.6;
/// The least correlation between the edges of neighbouring colour channels. Needs an image-sized item.
[[nodiscard]] double edgeAgreementOf(const ImageView& item);

/// Whether the item varies as smoothly as an image, and its channels share their edges as colours do.
[[nodiscard]] bool looksLikePhoto(const ImageView& item);

/// Whether the item has one channel, or repeats one in its three colours, whatever constants each was scaled with.
[[nodiscard]] bool isGrey(const ImageView& item, std::span<const Moments> channels);
/// The share of a channel's pixels that equal the next one in their row.
[[nodiscard]] double flatShareOf(const ImageView& item, Index channel);

} // namespace ti
