#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/colour/colour_evidence.hpp"
#include "core/ops/arrangements.hpp"

namespace ti {
namespace {

void detectLooksBgr(TensorCase& whole) {
    const OrderEstimate& order = whole.inspection.meaning.order;
    const bool inferred = order.basis == Basis::Inferred;
    const auto& fit = whole.inspection.recipe();
    Evidence evidence;
    if (inferred && order.value == ChannelOrder::Bgr)
        evidence = evidenceOfColours(order);
    else if (!inferred && order.value == ChannelOrder::Rgb && order.firmlyContradicts(order.value))
        evidence.add("the colours contradict the stated order");
    else
        return;
    evidence.add(". OpenCV reads images as BGR, and most models want RGB.");
    whole.report(
        {.id = FindingId::LooksBgr,
         .title = "the channels are likely in BGR order",
         .evidence = evidence,
         .fix = {"If the model wants RGB, convert right after reading, with OpenCV's cvtColor and COLOR_BGR2RGB.",
                 {swappingChannels(whole.inspection.form())}},
         .undone = inferred,
         .routine = inferred && (whole.inspection.goal.order == ChannelOrder::Bgr ||
                                 (fit && fit->recipe().order == ChannelOrder::Bgr))});
}

} // namespace

const Detectors detectors::kLooksBgr{.tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectLooksBgr}};

} // namespace ti
