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

void detectIdsLost(SampleCase& whole) {
    for (const MaskSet& masks : whole.annotations.masks) {
        if (masks.type() != MaskSet::Type::Ringing)
            continue;
        std::vector<Index> items = countingUp(whole.inspection.view.items());
        std::erase_if(items, [&](Index item) { return !hasJpegRinging({&masks.planesOf(item), 1}); });
        const Action fix{"Store masks as PNG; until then, threshold them at half.",
                         thresholding(masks, whole.inspection.view.items())};
        whole.report(
            {.id = FindingId::IdsLost,
             .title = "the mask seems to have been stored as JPEG",
             .evidence =
                 {"beside its edges it has faint ripples, which a test such as mask > 0 counts as part of the object."},
             .fix = fix.approximate("a few pixels on the edges may differ from the original"),
             .items = items,
             .tensor = masks.keyOf(items.empty() ? 0 : items.front())});
    }
}

} // namespace

const Detectors detectors::kIdsLost{.sample = detectIdsLost};

} // namespace ti
