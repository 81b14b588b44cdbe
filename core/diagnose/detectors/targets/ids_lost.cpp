#include "core/diagnose/detector.hpp"
#include "core/meaning/targets/ringing.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/multiply.hpp"
#include "core/ops/values/round.hpp"
#include "core/stats/scan.hpp"

namespace ti {
namespace {

Pipeline thresholding(const MaskSet& masks, Index items) {
    const auto exceedsOne = [&](Index item) { return scan(masks.planesOf(item)).all.max > 1; };
    if (std::ranges::none_of(countingUp(items), exceedsOne))
        return {op::Round{}};
    return {op::Multiply{1 / kWhite}, op::Round{}, op::Multiply{kWhite}, op::Cast{masks.planesOf(0).encoding.dtype}};
}

/// Thresholding keeps two values, so it would erase a third class, which shows as a flat region of a middle value.
bool keepsRegions(const Pipeline& fix, const ImageView& mask) {
    constexpr Index kSamples = 4096;
    // JPEG moves the level of a flat region by a few percent at most.
    constexpr double kLargestChange = 0.15;
    const ImageView fixed = fix.applyToItem(mask);
    const double limit = kLargestChange * scan(mask).all.max;
    Index erased = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index y = scatter(number, mask.height() - 1);
        const Index x = scatter(number + kSamples, mask.width() - 1);
        const double value = mask.at(0, y, x);
        const bool isFlat = value == mask.at(0, y + 1, x) && value == mask.at(0, y, x + 1);
        erased += isFlat && std::abs(fixed.at(0, y, x) - value) > limit ? 1 : 0;
    }
    return erased < 3;
}

Action fixFor(const MaskSet& masks, Index items) {
    const Pipeline fix = thresholding(masks, items);
    if (!std::ranges::all_of(countingUp(items), [&](Index item) { return keepsRegions(fix, masks.planesOf(item)); }))
        return Action::advice("Store masks as PNG.",
                              "These have more than two classes, so a threshold would erase some.");
    return Action{"Store masks as PNG; until then, threshold them at half.", fix}.approximate(
        "a few pixels on the edges may differ from the original");
}

void detectIdsLost(SampleCase& whole) {
    for (const MaskSet& masks : whole.annotations.masks) {
        if (masks.type() != MaskSet::Type::Ringing)
            continue;
        std::vector<Index> items = countingUp(whole.inspection.view.items());
        std::erase_if(items, [&](Index item) { return !hasJpegRinging({&masks.planesOf(item), 1}); });
        whole.report(
            {.id = FindingId::IdsLost,
             .title = "the mask seems to have been stored as JPEG",
             .evidence =
                 {"beside its edges it has faint ripples, which a test such as mask > 0 counts as part of the object."},
             .fix = fixFor(masks, whole.inspection.view.items()),
             .items = items,
             .tensor = masks.keyOf(items.empty() ? 0 : items.front())});
    }
}

} // namespace

const Detectors detectors::kIdsLost{.sample = detectIdsLost};

} // namespace ti
