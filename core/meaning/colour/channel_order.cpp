#include "core/meaning/colour/channel_order.hpp"

#include <cmath>
#include <numeric>

namespace ti {
namespace {

constexpr std::array<float, kColourFeatures> kWeights{
#include "core/meaning/colour/colour_weights.inc"
};

/// Frames of one video are closer than this, and different photos several times further apart.
constexpr double kSameScene = 0.08;
/// One odd picture, such as a blue parrot on sand, must not outvote the rest.
constexpr double kMostFromOnePicture = 6;
/// Pictures of one data set share their quirks, so the sum over n of them is divided by n to this power.
constexpr double kSharedQuirks = 0.25;
/// Colour statistics prove nothing, however many pictures agree.
constexpr double kMostConfident = 0.999;

} // namespace

bool OrderEstimate::firmlyContradicts(ChannelOrder order) const {
    // 99%: a check that cries wolf gets switched off.
    constexpr double kFirmOdds = 4.6;
    return order != ChannelOrder::Unknown && (order == ChannelOrder::Rgb ? -logOdds : logOdds) > kFirmOdds;
}

OrderEstimate estimateOrder(std::span<const Thumbnail> thumbnails) {
    struct Scene {
        const Thumbnail* first;
        double sum;
        double count;
    };
    std::vector<Scene> scenes;
    for (const Thumbnail& thumbnail : thumbnails) {
        if (thumbnail.colourfulness() < kGreyColourfulness)
            continue;
        const std::vector<float> features = colourFeatures(thumbnail);
        const double logOdds = std::inner_product(features.begin(), features.end(), kWeights.begin(), 0.0);
        auto scene = std::ranges::find_if(
            scenes, [&](const Scene& known) { return known.first->distanceTo(thumbnail) < kSameScene; });
        if (scene == scenes.end())
            scene = scenes.insert(scenes.end(), {&thumbnail, 0, 0});
        scene->sum += std::clamp(logOdds, -kMostFromOnePicture, kMostFromOnePicture);
        ++scene->count;
    }
    OrderEstimate estimate;
    estimate.pictures = std::ssize(scenes);
    for (const Scene& scene : scenes)
        estimate.logOdds += scene.sum / scene.count;

    estimate.logOdds /= std::pow(std::max(static_cast<double>(scenes.size()), 1.0), kSharedQuirks);
    estimate.confidence = std::min(1 / (1 + std::exp(-std::abs(estimate.logOdds))), kMostConfident);
    if (std::abs(estimate.logOdds) >= kOrderNamingOdds)
        estimate.value = estimate.logOdds > 0 ? ChannelOrder::Rgb : ChannelOrder::Bgr;
    return estimate;
}

} // namespace ti
