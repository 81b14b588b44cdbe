#include "core/base/user_options.hpp"
#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

Action stateLayout(const Inspection& inspection) {
    const bool hasLayout = inspection.layout() != Layout::None;
    const std::string option = hasLayout ? optionText(UserOption::Layout, nameOf(inspection.layout()))
                                         : optionText(UserOption::Axes, inspection.axes().letters());
    return Action::keeping(inspection.tensor, fmt::format("State the {}, with {} if the guess is right.",
                                                          hasLayout ? "layout" : "axes", option));
}

void detectLayoutAmbiguous(TensorCase& whole) {
    const AxesReading& axes = whole.inspection.meaning.axes;
    if (axes.doubt.empty())
        return;
    whole.report({.id = FindingId::LayoutAmbiguous,
                  .basis = FindingBasis::Fact,
                  .title = axes.ambiguous ? "the layout is ambiguous" : "the shape allows another layout",
                  .evidence = {axes.doubt + "; it is shown as {shown_as}.", {Fact::word("shown_as", axes.shownAs())}},
                  .fix = stateLayout(whole.inspection),
                  .isOpenQuestion = axes.ambiguous && !whole.inspection.meaning.isAmong(kTables)});
}

} // namespace

const Detectors detectors::kLayoutAmbiguous{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectLayoutAmbiguous}};

} // namespace ti
