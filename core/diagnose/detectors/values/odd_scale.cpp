#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

// Whatever its constants, a healthy pipeline leaves a photo at one of a few scales. This detector finds photos at none
// of them.

namespace ti {
namespace {

/// Whether the values are 0..1, -1..1 or standardized, with room for jitter, and span at least a level or two.
bool isSmallScale(const Moments& values, double widest) {
    constexpr double kLowest = -4.2;
    constexpr double kHighest = 5.5;
    constexpr double kFlattest = 0.005;
    return values.min >= kLowest && values.max <= kHighest &&
           widest >= kFlattest * std::max(std::abs(values.mean), 1.0);
}

/// Whether the image was standardized by its own mean and std, which can put the highlights of a flat image arbitrarily
/// far out.
bool isSelfStandardized(const Moments& values) {
    constexpr double kNearZero = 0.25;
    constexpr double kNearOne = 0.4;
    return std::abs(values.mean) < kNearZero && std::abs(values.deviation() - 1) < kNearOne;
}

/// Whether the values are 0..255 with a mean subtracted.
bool isCentredScale(const Moments& values, double widest) {
    constexpr double kLimit = 210;
    // A narrower image is a dark one, which lies far below 0.
    constexpr double kNarrowest = 40;
    return values.min >= -kLimit && values.max <= kLimit && (widest >= kNarrowest || values.min < -kNarrowest);
}

/// Whether the values are raw pixels of 8 to 16 bits or linear light, which only a filter's overshoot takes below 0.
bool isRawScale(const Moments& values, double widest) {
    constexpr double kOvershootShare = kOvershoot / kWhite;
    return widest >= 1 && values.min >= -kOvershootShare * values.max && values.max <= (1 + kOvershootShare) * kWhite16;
}

/// Quantization steps that differ between the channels show that a std was applied, and their size shows whether that
/// std was a usual one.
bool hasOddSteps(const RecipeFit& fit) {
    constexpr double kSameStep = 1e-3;
    // These are in levels. A std under the first spreads an image over a range of more than 12. A std between the other
    // two is just a gain on 0..255 pixels.
    constexpr double kLeastStd = 21;
    constexpr double kLeastGain = 0.6;
    constexpr double kMostGain = 2.5;
    const auto [least, most] = std::ranges::minmax(fit.stored().deviation);
    const bool differBetweenChannels = most / least > 1 + kSameStep;
    const bool isUnusualStd = most < kLeastStd && (most < kLeastGain || least > kMostGain);
    return fit.exact && differBetweenChannels && isUnusualStd;
}

/// Whether the channels' scales differ more than any lighting explains, as after a loop that scaled only some of them.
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
    const bool hasKnownRecipe = fit && !fit->recipe().isCustom();
    const bool isFloatColour = inspection.meaning.hasColours && isFloat(inspection.tensor.dtype());
    if (hasKnownRecipe || !isFloatColour || inspection.tensor.imageFile)
        return;
    const std::vector<ImageView> images = whole.someImages();
    if (2 * std::ranges::count_if(images, looksLikePhoto) <= std::ssize(images))
        return;
    const Bounds bounds = Bounds::of(inspection.view, inspection.statistics,
                                     countingUp(inspection.statistics.itemsKept()), DType::Float32);
    const Moments values = pooled(bounds.channels);
    const double widest = bounds.widest();
    const bool usual = isSmallScale(values, widest) || isSelfStandardized(values) || isCentredScale(values, widest) ||
                       isRawScale(values, widest);
    const bool uneven = hasUnevenChannels(bounds, fit);
    // At a small scale, large steps only mean that the image has few levels, as a narrow CT window does.
    const bool odd = !usual || uneven || (fit && hasOddSteps(*fit) && !isSmallScale(values, widest));
    if (bounds.channels.empty() || !odd)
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
