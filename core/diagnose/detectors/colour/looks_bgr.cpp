#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/colour/colour_evidence.hpp"
#include "core/diagnose/detectors/colour/colour_swap.hpp"

namespace ti {
namespace {

Action convertingToRgb(const Inspection& inspection) {
    Action fix{"If the model wants RGB, convert right after reading, with OpenCV's cvtColor and COLOR_BGR2RGB.",
               {swappingChannels(inspection.form())}};
    const auto& fit = inspection.recipe();
    if (fit && fit->recipe().order == ChannelOrder::Rgb && inspection.view.channels() == 3)
        fix.pipeline = swappingPixels(inspection, *fit);
    else if (fit && fit->recipe().isCustom() && !fit->stored().isUniform())
        return fix.approximate("this swaps each channel's mean and std too");
    return fix;
}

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
    whole.report({.id = FindingId::LooksBgr,
                  .title = "the channels are likely in BGR order",
                  .evidence = evidence,
                  .fix = convertingToRgb(whole.inspection),
                  .undone = inferred,
                  .routine = inferred && (whole.inspection.goal.order == ChannelOrder::Bgr ||
                                          (fit && fit->recipe().order == ChannelOrder::Bgr))});
}

} // namespace

const Detectors detectors::kLooksBgr{.tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectLooksBgr}};

} // namespace ti
