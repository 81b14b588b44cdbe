#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/overflow/unwrapping.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// Hue and signed chroma wrap by design, but their edges are not those of the other channels.
bool channelsShareEdges(const std::vector<LevelJumps>& channels) {
    // The steps of colour channels correlate by 0.8 and more, and hue with the others by about 0.
    constexpr double kSharedEdges = 0.5;
    for (std::size_t c = 1; c < channels.size(); ++c) {
        double product = 0;
        double first = 0;
        double second = 0;
        for (std::size_t at = 0; at < std::min(channels[c - 1].steps.size(), channels[c].steps.size()); ++at) {
            const int one = channels[c - 1].steps[at];
            const int other = channels[c].steps[at];
            // A longer step may have gone the other way round the circle.
            if (std::max(std::abs(one), std::abs(other)) > kLevels / 4)
                continue;
            product += one * other;
            first += one * one;
            second += other * other;
        }
        if (product < kSharedEdges * std::sqrt(first * second))
            return false;
    }
    return true;
}

/// Wrapping puts values next to both ends of the range.
bool reachesBothEnds(const ItemCase& item, const Scaling& scaling) {
    constexpr double kNearlyWholeRange = kWhite - 12;
    for (Index c = 0; c < recipeChannels(item.view); ++c)
        if ((item.moments[c].max - item.moments[c].min) * scaling.deviationOf(c) > kNearlyWholeRange)
            return true;
    return false;
}

void doubtOverflow(Finding& finding) {
    finding.doubt();
    finding.title = "the values may have overflowed 8 bits";
}

bool mayHaveOverflowed(const ItemCase& item, const ImageView& image, const Scaling& scaling) {
    constexpr JumpSampling kQuickSampling{8, 24};
    return isImageSized(image) && reachesBothEnds(item, scaling) &&
           (item.thorough || hasManyCuts(image, scaling, kQuickSampling)) &&
           hasManyCuts(image, scaling, kThoroughSampling);
}

void detectWrappedValues(ItemCase& item) {
    constexpr double kLikely = 0.7;
    if (!item.fit || !item.fit->exact)
        return;
    // Without the padding, since a black fill beside a bright image jumps as far as an overflow does.
    const ImageView image = item.border ? cropped(item.view, item.border->content) : item.view;
    const Scaling scaling = item.fit->stored();
    if (!mayHaveOverflowed(item, image, scaling))
        return;
    const std::vector<LevelJumps> channels = countJumps(image, scaling);
    const LevelJumps& worst = *std::ranges::max_element(channels, {}, &LevelJumps::cuts);
    const double chance = worst.chanceOfOverflow();
    if (chance < kLikely || !channelsShareEdges(channels))
        return;

    const double jumping = static_cast<double>(worst.cuts) / static_cast<double>(worst.pairs);
    Finding finding{.id = FindingId::WrappedValues,
                    .confidence = chance,
                    .title = "the values overflowed 8 bits",
                    .evidence = {"{jumping} of neighbouring pixels jump from one end of the range to the other, in "
                                 "places that are otherwise smooth.",
                                 {Fact::share("jumping", jumping)}},
                    .fix = Action::advice("Clip to 0..255 before casting to uint8.",
                                          "Upstream: x = x.round().clip(0, 255).astype(np.uint8)")};
    const std::optional<Shift> shift = findShift(channels);
    if (shift) {
        unwrap(*shift, item, finding);
        finding.basis = FindingBasis::Verified;
    }
    // Hue and phase wrap by design, and a single channel has no others whose edges could rule that out.
    const bool mayWrapByDesign = channels.size() == 1 && !(shift && isHalfRange(shift->levels));
    if (mayWrapByDesign || !finding.isFault())
        doubtOverflow(finding);
    item.report(std::move(finding));
}

/// Lowers an overflow to a risk if few items of the batch have it. RandAugment's SolarizeAdd followed by Equalize gives
/// the same jumps in about one image in a hundred, whereas a cast without clipping hits every bright item.
void doubtIfIsolated(Finding& finding, Index items) {
    constexpr Index kItemsPerIsolatedOverflow = 8;
    if (kItemsPerIsolatedOverflow * std::ssize(finding.items) > items)
        return;
    doubtOverflow(finding);
    finding.evidence.add(" Solarizing can do this to a few items too.");
}

/// The code is the first item's, so it is withdrawn if the others were given other shifts.
void withdrawUnsharedShift(Finding& finding, const Restorations& restorations) {
    const auto differs = [&](Index item) {
        return restorations.of(item).unwrapping != restorations.of(finding.items[0]).unwrapping;
    };
    if (std::ranges::any_of(finding.items, differs))
        finding.fix = Action::advice(finding.fix.text, "The images do not show which number was subtracted or added.");
}

void judgeOverflowsTogether(TensorCase& whole) {
    for (Finding& finding : whole.batch.findings) {
        if (finding.id != FindingId::WrappedValues || finding.routine)
            continue;
        if (finding.undone)
            withdrawUnsharedShift(finding, whole.batch.restorations);
        else
            doubtIfIsolated(finding, whole.inspection.view.items());
    }
}

} // namespace

const Detectors detectors::kWrappedValues{
    .item = ItemDetector{ItemScope::Image, kPhotographs, detectWrappedValues},
    .tensor = TensorDetector{TensorScope::Values, kPhotographs, judgeOverflowsTogether}};

} // namespace ti
