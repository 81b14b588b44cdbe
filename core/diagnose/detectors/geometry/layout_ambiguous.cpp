#include "core/diagnose/advice/next_action.hpp"
#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

void detectLayoutAmbiguous(TensorCase& whole) {
    const AxesReading& axes = whole.inspection.meaning.axes;
    if (axes.doubt.empty())
        return;
    whole.report({.id = FindingId::LayoutAmbiguous,
                  .title = axes.ambiguous ? "the layout is ambiguous" : "the shape allows another layout",
                  .evidence = {axes.doubt + "; it is shown as {shown_as}.", {Fact::word("shown_as", axes.shownAs())}},
                  .fix = stateLayout(whole.inspection)});
}

} // namespace

const Detectors detectors::kLayoutAmbiguous{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectLayoutAmbiguous}};

} // namespace ti
