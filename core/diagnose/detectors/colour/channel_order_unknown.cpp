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
    Evidence evidence{"the colours do not tell RGB from BGR."};
    if (order.value == ChannelOrder::Rgb) {
        evidence = {"likely RGB, with "};
        addConfidence(evidence, order);
        evidence.add(".");
    }
    whole.report({.id = FindingId::ChannelOrderUnknown,
                  .title = "the channel order is not recorded",
                  .evidence = evidence,
                  .fix = Action::advice("State the order if you know it.",
                                        "Pillow and torchvision give RGB; OpenCV gives BGR.")});
}

} // namespace

const Detectors detectors::kChannelOrderUnknown{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectChannelOrderUnknown}};

} // namespace ti
