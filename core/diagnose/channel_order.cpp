#include "core/diagnose/channel_order.hpp"

#include <cmath>
#include <numeric>

namespace ti {
namespace {

constexpr std::array<float, kColourFeatures> kWeights{
#include "core/diagnose/colour_weights.inc"
};

/// About one level in 255: what rounding leaves in a grey picture.
constexpr double kGrey = 0.004;
/// Frames of one video are closer than this, and different photos several times further apart.
constexpr double kSameScene = 0.08;
/// One odd picture, such as a blue parrot on sand, must not outvote the rest.
constexpr double kMostFromOnePicture = 6;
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
        if (thumbnail.colourfulness() < kGrey)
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
    // Pictures of one data set share their quirks, so n of them count as fewer than n.
    estimate.logOdds /= std::pow(std::max(static_cast<double>(scenes.size()), 1.0), 0.25);
    estimate.confidence = std::min(1 / (1 + std::exp(-std::abs(estimate.logOdds))), kMostConfident);
    if (std::abs(estimate.logOdds) >= kOrderNamingOdds)
        estimate.value = estimate.logOdds > 0 ? ChannelOrder::Rgb : ChannelOrder::Bgr;
    return estimate;
}

} // namespace ti
