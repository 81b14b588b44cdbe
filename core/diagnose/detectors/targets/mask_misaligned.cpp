#include "core/base/english.hpp"
#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/targets/outline_fit.hpp"
#include "core/platform/parallel.hpp"

namespace ti {
namespace {

/// How well one item's mask outlines fit its image, as they are and when flipped.
struct MaskTrial {
    Index item = 0;
    std::optional<OutlineFit> fit;
    double peak = 0;
    std::array<double, 2> flipped{}; ///< Left to right, and upside down.
};

ImageView imageUnder(const MaskSet& masks, Index item, const SampleCase& whole) {
    return cropped(whole.inspection.view.item(item),
                   whole.annotations.areaUnder(masks, item, whole.inspection.view.item(item).bounds()));
}

std::vector<MaskTrial> trialsOf(const MaskSet& masks, const SampleCase& whole) {
    // Each item takes a third of a millisecond, and a bug shows in far fewer items than this.
    constexpr Index kMostItems = 32;
    const Index items = whole.inspection.view.items();
    std::vector<MaskTrial> trials(std::min(items, kMostItems));
    parallelFor(std::ssize(trials), {}, [&](Index number) {
        MaskTrial& trial = trials[number];
        trial.item = spread(number, std::ssize(trials), items);
        const ImageView image = imageUnder(masks, trial.item, whole);
        // The mask is taken at twice the resolution of the fit, so that subsampling moves no outline by a whole cell.
        const ImageView ids = masks.type() == MaskSet::Type::Instances ? masks.idsOf(trial.item, 2 * OutlineFit::kSide)
                                                                       : masks.idsToDraw(trial.item);
        const OutlineFit& fit = trial.fit.emplace(image, ids);
        trial.peak = fit.peakAt({});
        if (trial.peak < OutlineFit::kNoPeak)
            trial.flipped = {OutlineFit(image, oriented(ids, {.mirrorColumns = true})).peakAt({}),
                             OutlineFit(image, oriented(ids, {.mirrorRows = true})).peakAt({})};
    });
    std::erase_if(trials, [](const MaskTrial& trial) { return !trial.fit->hasEnoughOutline(); });
    return trials;
}

Finding misalignment(const std::string& what, Evidence evidence, std::vector<Index> items) {
    return {.id = FindingId::MaskMisaligned,
            .title = "the mask was likely not " + what + " with its image",
            .predicate = Predicate{"has a mask that was likely not " + what + " with it",
                                   "have masks that were likely not " + what + " with them"},
            .evidence = std::move(evidence),
            .fix = Action::advice("Apply the same random flip, crop and pad to both the image and its mask.",
                                  "Upstream: image, mask = transform(image, tv_tensors.Mask(mask)), in one call"),
            .items = std::move(items)};
}

std::optional<Finding> findAspectMismatch(const MaskSet& masks, const SampleCase& whole) {
    // A mask at a fraction of the image's size has its sides rounded.
    constexpr double kSameAspect = 0.06;
    std::vector<Index> items;
    const auto aspectOf = [](const ImageView& view) {
        return std::log(static_cast<double>(view.width()) / static_cast<double>(view.height()));
    };
    for (Index item = 0; item < whole.inspection.view.items(); ++item)
        if (std::abs(aspectOf(masks.planesOf(item)) - aspectOf(imageUnder(masks, item, whole))) > kSameAspect)
            items.push_back(item);
    if (items.empty())
        return std::nullopt;
    const auto sidesOf = [](std::string_view name, const ImageView& view) {
        return Fact{name, Shape{view.height(), view.width()},
                    fmt::format("{} high and {} wide", view.height(), view.width())};
    };
    return misalignment(
        "cropped or padded",
        {"the mask is {mask}, and its image {picture}.",
         {sidesOf("mask", masks.planesOf(items[0])), sidesOf("picture", whole.inspection.view.item(items[0]))}},
        items);
}

std::optional<Finding> findFlip(const std::vector<MaskTrial>& trials) {
    for (const std::size_t flip : {0U, 1U}) {
        std::vector<Index> items;
        Index clear = 0;
        double highest = 0;
        for (const MaskTrial& trial : trials) {
            if (trial.flipped[flip] >= OutlineFit::kNoPeak)
                items.push_back(trial.item);
            clear += trial.flipped[flip] >= OutlineFit::kClearPeak ? 1 : 0;
            highest = std::max(highest, trial.flipped[flip]);
        }
        // A random flip takes half the items, whereas chance gives a clear peak in one of a hundred.
        constexpr Index kAtLeastOneIn = 6;
        const bool several = clear >= 2 && kAtLeastOneIn * clear >= std::ssize(trials);
        if (several || highest >= OutlineFit::kCertainPeak)
            return misalignment(
                "flipped",
                {"in {count} of {judged} the outlines miss the image's edges, and lie on them once flipped {way}.",
                 {Fact::count("count", std::ssize(items)), Fact::count("judged", std::ssize(trials), "image"),
                  Fact::word("way", flip == 0 ? "left to right" : "upside down")}},
                items);
    }
    return std::nullopt;
}

Fact shiftFact(std::string_view name, Index pixels, std::string_view forwards, std::string_view backwards) {
    return {name, pixels, fmt::format("{} {}", counted(std::abs(pixels), "pixel"), pixels < 0 ? backwards : forwards)};
}

std::optional<Finding> findShift(const std::vector<MaskTrial>& trials, bool areColourPhotos) {
    // Over this many items, the mean peak of unrelated masks is 0 +- 0.6.
    constexpr std::size_t kFewestPooled = 4;
    constexpr double kNoPooledPeak = 1;
    constexpr std::size_t kMostSearched = 3;
    std::vector<Index> items;
    double meanPeak = 0;
    for (const MaskTrial& trial : trials) {
        meanPeak += trial.peak / static_cast<double>(trials.size());
        if (trial.peak < OutlineFit::kNoPeak)
            items.push_back(trial.item);
    }
    if (meanPeak >= OutlineFit::kNoPeak)
        return std::nullopt;
    for (const MaskTrial& trial : std::span(trials).first(std::min(trials.size(), kMostSearched))) {
        const OutlineFit::Shift shift = trial.fit->bestShift();
        if (trial.peak < OutlineFit::kNoPeak && trial.fit->peakAt(shift) >= OutlineFit::kCertainPeak)
            return misalignment(
                "cropped or padded",
                {"the outlines miss the image's edges. In item {item} they lie on them once moved {across} and "
                 "{along}.",
                 {Fact::count("item", trial.item),
                  shiftFact("across", shift.right * trial.fit->step(), "right", "left"),
                  shiftFact("along", shift.down * trial.fit->step(), "down", "up")}},
                items);
    }
    // A lesion or a field need not end at a visible edge, so in scans only a shift that fits better counts as evidence.
    const auto rectilinear =
        std::ranges::count_if(trials, [](const MaskTrial& trial) { return trial.fit->isRectilinear(); });
    const bool fitsNoEdges = trials.size() >= kFewestPooled && meanPeak < kNoPooledPeak;
    const bool mostlyRectilinear = 2 * rectilinear > std::ssize(trials);
    if (!areColourPhotos || !fitsNoEdges || mostlyRectilinear)
        return std::nullopt;
    return misalignment("moved",
                        {"in {judged} together, the edges under the outlines are no stronger than those beside them. "
                         "Classes that follow no visible edge look like this too.",
                         {Fact::count("judged", std::ssize(trials), "image")}},
                        items);
}

void detectMisalignedMasks(SampleCase& whole) {
    // Images that are garbled have no edges where they should.
    const bool garbled = whole.inspection.harmTo({Harm::Axes, Harm::Rows, Harm::Bytes}) != nullptr;
    for (const MaskSet& masks : whole.annotations.masks) {
        if (!masks.isDrawn())
            continue;
        std::optional<Finding> finding = masks.named ? findAspectMismatch(masks, whole) : std::nullopt;
        const std::vector<MaskTrial> trials = finding || garbled ? std::vector<MaskTrial>{} : trialsOf(masks, whole);
        if (!finding)
            finding = findFlip(trials);
        if (!finding && !trials.empty())
            finding = findShift(trials, whole.inspection.meaning.hasColours && masks.named);
        if (finding) {
            finding->tensor = masks.keyOf(finding->items.empty() ? 0 : finding->items.front());
            whole.report(std::move(*finding));
        } else if (2 * std::ranges::count_if(
                           trials, [](const MaskTrial& trial) { return trial.peak >= OutlineFit::kNoPeak; }) <=
                   std::ssize(trials)) {
            whole.inspection.coverage.skip(Check::Alignment, "the masks' outlines follow too few edges to tell");
        }
    }
}

} // namespace

const Detectors detectors::kMaskMisaligned{.sample = detectMisalignedMasks};

} // namespace ti
