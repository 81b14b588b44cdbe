#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

// Whatever its constants, a healthy pipeline leaves a photo at one of a few sizes. This finds those that are at none.

namespace ti {
namespace {

/// 0..1, -1..1 or standardized, with room for jitter, and an image of at least a level or two.
bool isSmallScale(const Moments& values, double widest) {
    constexpr double kLowest = -4.2;
    constexpr double kHighest = 5.5;
    constexpr double kFlattest = 0.005;
    return values.min >= kLowest && values.max <= kHighest &&
           widest >= kFlattest * std::max(std::abs(values.mean), 1.0);
}

/// Standardized by its own figures, which puts the highlights of a flat image at any distance.
bool isSelfStandardized(const Moments& values) {
    constexpr double kNearZero = 0.25;
    constexpr double kNearOne = 0.4;
    return std::abs(values.mean) < kNearZero && std::abs(values.deviation() - 1) < kNearOne;
}

/// 0..255 with a mean taken off.
bool isCentredScale(const Moments& values, double widest) {
    constexpr double kReach = 210;
    // A narrower image is a dark one, which lies far below 0.
    constexpr double kNarrowest = 40;
    return values.min >= -kReach && values.max <= kReach && (widest >= kNarrowest || values.min < -kNarrowest);
}

/// Samples of 8 to 16 bits or linear light, which only a filter's overshoot takes below 0.
bool isSampleScale(const Moments& values, double widest) {
    constexpr double kOvershootShare = kOvershoot / kWhite;
    return widest >= 1 && values.min >= -kOvershootShare * values.max && values.max <= (1 + kOvershootShare) * kWhite16;
}

/// Steps that differ between the channels show that a std was applied, and their size whether it was a usual one.
bool hasOddSteps(const RecipeFit& fit) {
    constexpr double kSameStep = 1e-3;
    // In levels. A std under the first spreads an image over more than 12; the others are 0..255 with a gain.
    constexpr double kLeastStd = 21;
    constexpr double kLeastGain = 0.6;
    constexpr double kMostGain = 2.5;
    const auto [least, most] = std::ranges::minmax(fit.stored().deviation);
    return fit.exact && most / least > 1 + kSameStep && most < kLeastStd && (most < kLeastGain || least > kMostGain);
}

/// A loop that scaled only some of the channels leaves them this far apart, and no light does.
bool hasUnevenChannels(const Bounds& bounds, const std::optional<RecipeFit>& fit) {
    constexpr double kUnevenSteps = 4;
    constexpr double kUnevenRanges = 30;
    if (fit && fit->exact)
        return std::ranges::max(fit->stored().deviation) > kUnevenSteps * std::ranges::min(fit->stored().deviation);
    return std::ranges::any_of(bounds.channels, [&](const Moments& one) {
        return !one.isConstant() && bounds.widest() > kUnevenRanges * (one.max - one.min);
    });
}

void detectOddScale(TensorCase& whole) {
    const Inspection& inspection = whole.inspection;
    const auto& fit = inspection.recipe();
    if ((fit && !fit->recipe().isCustom()) || !inspection.meaning.hasColours || inspection.tensor.imageFile ||
        !isFloat(inspection.tensor.dtype()) || whole.isAlreadyHarmed())
        return;
    const std::vector<ImageView> images = whole.someImages();
    if (2 * std::ranges::count_if(images, looksLikePhoto) <= std::ssize(images))
        return;
    const Bounds bounds = Bounds::of(inspection.view, inspection.statistics,
                                     countingUp(inspection.statistics.itemsKept()), DType::Float32);
    const Moments values = pooled(bounds.channels);
    const double widest = bounds.widest();
    const bool usual = isSmallScale(values, widest) || isSelfStandardized(values) || isCentredScale(values, widest) ||
                       isSampleScale(values, widest);
    const bool uneven = hasUnevenChannels(bounds, fit);
    if (bounds.channels.empty() || (usual && !uneven && !(fit && hasOddSteps(*fit))))
        return;
    Evidence evidence{"its values span {min} to {max}",
                      {Fact::number("min", values.min, 6), Fact::number("max", values.max, 6)}};
    if (fit && fit->exact)
        evidence.add("", {Fact::number("step", 1 / fit->stored().deviation[0])});
    evidence.add(uneven ? ", with one channel far narrower than another."
                        : ", where models take about 0..1, -1..1, -2..2.6, -128..128 or 0..255.");
    whole.report({.id = FindingId::OddScale,
                  .title = "no usual recipe gives this scale",
                  .evidence = evidence,
                  .fix = Action::advice("Check that mean and std are in the units of the pixels, and applied once.",
                                        "Compare the tensor with its source image to get the exact formula.")});
}

} // namespace

const Detectors detectors::kOddScale{.tensor = TensorDetector{TensorScope::Values, kPhotographs, detectOddScale}};

} // namespace ti
