#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/image_view.hpp"

/// Images on their way into a model.
namespace ti {

/// The side of the bundled photos, which most models are trained on.
constexpr Index kTrialSide = 224;
/// Each costs as much time as a bundled one.
constexpr std::size_t kMostOwnPhotos = 4;

/// Six ordinary photos as RGB levels, and the first few of the user's own, which are `atTrialSize` already.
[[nodiscard]] std::vector<ImageView> trialPhotos(const std::vector<ImageView>& own);
/// The square in its centre, with three channels.
[[nodiscard]] ImageView atTrialSize(const ImageView& image);

/// An RGB image with its channels in that order.
[[nodiscard]] ImageView inOrder(ChannelOrder order, ImageView image);
[[nodiscard]] ImageView mappedValues(const ImageView& image,
                                     const std::function<double(Index channel, double value)>& map);
/// From levels to a recipe's values.
[[nodiscard]] ImageView scaledBy(const Scaling& scaling, const ImageView& levels);

} // namespace ti
