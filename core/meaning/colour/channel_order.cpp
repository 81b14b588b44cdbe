#include "core/meaning/colour/channel_order.hpp"

#include "core/platform/parallel.hpp"

#include <cmath>
#include <numeric>

namespace ti {
namespace {

constexpr std::array<float, kColourFeatures> kWeights{
#include "core/meaning/colour/colour_weights.inc"
};

/// Frames of one video are closer than this, and different photos several times further apart.
constexpr double kSameScene = 0.08;
/// The share of images whose colours mislead however clear they look, such as a blue parrot on sand. Allowing for them
/// keeps the confidence from one image under 97%, so that no image can outvote the rest.
constexpr double kMisleading = 0.03;
/// The images of one dataset are correlated, so the sum over n images is divided by n to this power.
constexpr double kCorrelationExponent = 0.15;
/// Colour statistics prove nothing, however many images agree.
constexpr double kMostConfident = 0.999;

double allowingForMisleading(double logOdds) {
    const double share = 1 / (1 + std::exp(-logOdds));
    const double allowed = kMisleading + (1 - 2 * kMisleading) * share;
    return std::log(allowed / (1 - allowed));
}

/// Near-identical images, such as the frames of a video, count as one.
void addTo(std::vector<Scene>& scenes, const Scene& more) {
    // This many scenes are enough to be sure, and the limit bounds the time taken for many files.
    constexpr std::size_t kMostScenes = 64;
    const auto same = std::ranges::find_if(
        scenes, [&](const Scene& known) { return known.first->distanceTo(*more.first) < kSameScene; });
    if (same != scenes.end()) {
        same->logOddsSum += more.logOddsSum;
        same->count += more.count;
    } else if (scenes.size() < kMostScenes) {
        scenes.push_back(more);
    }
}

OrderEstimate estimateOf(std::vector<Scene> scenes) {
    OrderEstimate estimate{.scenes = std::move(scenes)};
    for (const Scene& scene : estimate.scenes)
        estimate.logOdds += scene.logOddsSum / static_cast<double>(scene.count);
    estimate.logOdds /= std::pow(std::max(static_cast<double>(estimate.images()), 1.0), kCorrelationExponent);
    estimate.confidence = std::min(1 / (1 + std::exp(-std::abs(estimate.logOdds))), kMostConfident);
    if (std::abs(estimate.logOdds) >= kOrderNamingOdds)
        estimate.value = estimate.logOdds > 0 ? ChannelOrder::Rgb : ChannelOrder::Bgr;
    return estimate;
}

} // namespace

bool OrderEstimate::firmlyContradicts(ChannelOrder order) const {
    // These log odds are 99%, because users switch off a check that raises false alarms.
    constexpr double kFirmOdds = 4.6;
    // Two or three photos of one blue thing are common.
    constexpr Index kSeveralImages = 4;
    return order != ChannelOrder::Unknown && images() >= kSeveralImages &&
           (order == ChannelOrder::Rgb ? -logOdds : logOdds) > kFirmOdds;
}

OrderEstimate estimateOrder(std::span<const Thumbnail> thumbnails) {
    std::vector<std::optional<double>> logOdds(thumbnails.size());
    parallelFor(std::ssize(thumbnails), {}, [&](Index number) {
        if (thumbnails[number].colourfulness() < kGreyColourfulness)
            return;
        const std::vector<float> features = colourFeatures(thumbnails[number]);
        logOdds[number] = std::inner_product(features.begin(), features.end(), kWeights.begin(), 0.0);
    });
    std::vector<Scene> scenes;
    for (std::size_t number = 0; number < thumbnails.size(); ++number)
        if (const std::optional<double> own = logOdds[number])
            addTo(scenes, {std::make_shared<const Thumbnail>(thumbnails[number]), allowingForMisleading(*own)});
    return estimateOf(std::move(scenes));
}

OrderEstimate pooledOrder(const OrderEstimate& one, const OrderEstimate& other) {
    std::vector<Scene> scenes = one.scenes;
    for (const Scene& scene : other.scenes)
        addTo(scenes, scene);
    return estimateOf(std::move(scenes));
}

} // namespace ti
