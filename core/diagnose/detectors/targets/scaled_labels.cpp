#include "core/diagnose/detector.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/multiply.hpp"
#include "core/ops/values/round.hpp"

namespace ti {
namespace {

void detectScaledLabels(SampleCase& whole) {
    for (const MaskSet& masks : whole.annotations.masks)
        if (masks.type() == MaskSet::Type::ScaledIds)
            whole.report(
                {.id = FindingId::ScaledLabels,
                 .title = "the class ids seem to be divided by 255",
                 .evidence = {"its flat regions hold whole numbers of 255ths, which a cast to integers turns into 0."},
                 .fix = {"Keep the mask out of ToTensor and of any other scaling of the image.",
                         {op::Multiply{kWhite}, op::Round{}, op::Cast{DType::Int64}}},
                 .tensor = masks.keyOf(0)});
}

} // namespace

const Detectors detectors::kScaledLabels{.sample = detectScaledLabels};

} // namespace ti
