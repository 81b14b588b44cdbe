#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// Casting standardized or 0..1 values to bytes leaves only whole numbers this close to 0, with negatives wrapped.
constexpr double kLargestTruncated = 2;

void detectTruncatedValues(TensorCase& whole) {
    constexpr Index kSamples = 512;
    // In a 0..1 image only saturated highlights reach 1, and they do so in several channels at once, unlike the planes
    // of a mask.
    constexpr double kMostOnes = 0.1;
    const Inspection& inspection = whole.inspection;
    const Moments& all = inspection.statistics.all;
    const ImageView item = inspection.view.item(0);
    if (inspection.tensor.dtype() == DType::Bool || item.channels() != 3 || !isImageSized(item) || all.isConstant())
        return;
    Moments small;
    bool channelsDiffer = false;
    Index ones = 0;
    Index highlights = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index pixel = scatter(number, item.pixels());
        const auto at = [&](Index c) { return item.at(c, pixel / item.width(), pixel % item.width()); };
        const double value = at(number % 3);
        small.add(value > kWhite / 2 ? value - kWhite - 1 : value);
        highlights += at(0) + at(1) + at(2) >= 2 ? 1 : 0;
        ones += at(0) + at(1) + at(2) >= 1 ? 1 : 0;
        channelsDiffer = channelsDiffer || at(0) != at(2);
        if (value != std::round(value) || small.min < -kLargestTruncated || small.max > kLargestTruncated)
            return;
    }
    // The channels must differ, since a mask that is repeated in three channels, with 255 for "ignore", is similar.
    const bool wasStandardized = small.min < 0 && (small.max > 0 || small.min < -1) && channelsDiffer;
    const bool wasUnit =
        all.min == 0 && all.max == 1 && all.mean < kMostOnes && channelsDiffer && 3 * highlights > ones;
    if (!wasStandardized && !wasUnit)
        return;
    whole.report(
        {.id = FindingId::TruncatedValues,
         .title = "the image has only a few levels",
         .evidence = {"with any sign restored, the sampled values are all whole and from {min} to {max}, as when "
                      "floats are cast to integers. A mask can look "
                      "like this too.",
                      {Fact::number("min", small.min), Fact::number("max", small.max)}},
         .fix = Action::advice("Keep the scaled values as floats, or bring them back to 0..255 before the cast.",
                               "Assigning floats into a uint8 array casts them without a word.")});
}

} // namespace

const Detectors detectors::kTruncatedValues{
    .tensor = TensorDetector{TensorScope::Values, kPhotographs | KindSet{Kind::Labels}, detectTruncatedValues}};

} // namespace ti
