#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/image_view.hpp"

/// The photos that a model is tried on, and their preprocessing.
namespace ti {

/// The width and height of the bundled photos. Most models are trained at this size.
constexpr Index kTrialSide = 224;
/// How many of the user's photos are added. Each one lengthens every trial.
constexpr std::size_t kMostOwnPhotos = 4;

/// Six ordinary photos as RGB levels, and the first few of the user's own, which are `atTrialSize` already.
[[nodiscard]] std::vector<ImageView> trialPhotos(const std::vector<ImageView>& own);
/// The central square, resized to `kTrialSide`, with three channels.
[[nodiscard]] ImageView atTrialSize(const ImageView& image);

/// Puts the channels of an RGB image in `order`.
[[nodiscard]] ImageView inOrder(ChannelOrder order, ImageView image);
[[nodiscard]] ImageView mappedValues(const ImageView& image,
                                     const std::function<double(Index channel, double value)>& map);
/// Normalizes an image of 0..255 levels.
[[nodiscard]] ImageView scaledBy(const Scaling& scaling, const ImageView& levels);

} // namespace ti
