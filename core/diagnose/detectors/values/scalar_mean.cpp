#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kScalarMeanWording{FindingId::ScalarMean, "given its mean in one channel only",
                                                   "Give the mean once for each channel, as cv::Scalar::all(mean) or "
                                                   "(mean, mean, mean); OpenCV widens a single number "
                                                   "to (mean, 0, 0)."};

constexpr const char* kSuspectedTitle = "the mean may have been subtracted from one channel only";

Index lowerOuterChannel(std::span<const Moments> channels) {
    return channels[0].min < channels[2].min ? 0 : 2;
}

Evidence evidenceOfOneShiftedChannel(std::span<const Moments> channels) {
    const Index shifted = lowerOuterChannel(channels);
    return {"channel {channel} goes down to {min}, while the other two stay at 0 or above.",
            {Fact::count("channel", shifted), Fact::number("min", channels[shifted].min, 3)}};
}

/// Off the 8-bit grid, the sign is that one outer channel lies far below the other two, which start at 0.
bool hasOneShiftedChannel(std::span<const Moments> channels) {
    // As shares of the brightest value. A usual mean is near half of white.
    constexpr double kOvershootOfResize = 0.02;
    constexpr double kLeastShift = 0.2;
    const Index shifted = lowerOuterChannel(channels);
    const Moments others = pooled(std::array{channels[1], channels[2 - shifted]});
    const double shift = kLeastShift * others.max;
    const bool othersStartAtZero = others.min > -kOvershootOfResize * others.max && others.min < shift;
    return othersStartAtZero && channels[shifted].min < -shift && channels[shifted].max < others.max - shift;
}

void detectScalarMean(TensorCase& whole) {
    const std::vector<Moments>& channels = whole.inspection.statistics.channels;
    if (channels.size() != 3)
        return;
    // Vivid colours agree less than usual, but the channels of other colour spaces hardly at all.
    const auto hasColours = [](const ImageView& image) { return edgeAgreementOf(image) >= kColourAgreement / 2; };
    const auto showsPhotos = [&] { return std::ranges::any_of(whole.someImages(), hasColours); };
    for (const RecipeUse& use : whole.batch.misapplied) {
        if (use.fit.hypothesis.fault != ValueFault::ScalarMean)
            continue;
        // In another colour space, each channel may rightly have a mean of its own.
        RecipeUse judged = use;
        judged.fit.certain = showsPhotos();
        Finding finding = describeMisapplication(judged, whole.inspection.form(), kScalarMeanWording);
        finding.title = judged.fit.certain ? "the mean was subtracted from one channel only" : kSuspectedTitle;
        finding.evidence = evidenceOfOneShiftedChannel(whole.inspection.statistics.item(use.items.front()));
        whole.report(std::move(finding));
    }
    const auto& fit = whole.inspection.recipe();
    if ((fit && (fit->exact || !fit->hypothesis.isHealthy())) || !hasOneShiftedChannel(channels) || !showsPhotos())
        return;
    whole.report({.id = FindingId::ScalarMean,
                  .title = kSuspectedTitle,
                  .evidence = evidenceOfOneShiftedChannel(channels),
                  .fix = Action::advice(std::string(kScalarMeanWording.fix),
                                        "Upstream: x = cv2.subtract(x, (mean, mean, mean, 0))")});
}

} // namespace

const Detectors detectors::kScalarMean{.tensor = TensorDetector{TensorScope::Values, kPhotographs, detectScalarMean}};

} // namespace ti
