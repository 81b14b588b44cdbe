#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/colour/colour_evidence.hpp"

namespace ti {
namespace {

void detectChannelOrderUnknown(TensorCase& whole) {
    const Interpretation& meaning = whole.inspection.meaning;
    const OrderEstimate& order = meaning.order;
    // A likely BGR has a finding of its own.
    if (!meaning.hasColours || whole.inspection.tensor.size() == 0 || order.basis != Basis::Inferred ||
        order.value == ChannelOrder::Bgr)
        return;
    const bool likelyRgb = order.value == ChannelOrder::Rgb;
    Evidence evidence = likelyRgb ? evidenceOfColours(order) : Evidence{"the colours do not tell RGB from BGR"};
    evidence.add(".");
    whole.report({.id = FindingId::ChannelOrderUnknown,
                  .title = likelyRgb ? "channel order: likely RGB" : "channel order: unknown",
                  .evidence = evidence,
                  .fix = Action::advice("State the order if you know it.",
                                        "Pillow and torchvision give RGB; OpenCV gives BGR.")});
}

} // namespace

const Detectors detectors::kChannelOrderUnknown{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectChannelOrderUnknown}};

} // namespace ti
