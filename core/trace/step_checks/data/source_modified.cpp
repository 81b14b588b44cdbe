#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// Doing these a second time changes nothing that matters.
bool isHarmlessTwice(const Step& step) {
    return step.callsAny({"shuffle", "sort"}) ||
           (!step.isRandom && (step.clamps() || step.callsAny({"nan_to_num"}) || step.operations.contains("fill")));
}

std::vector<Finding> findSourceModified(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        if (step.modified.empty() || isHarmlessTwice(step))
            continue;
        const bool addsUp = step.isRandom || step.operations.contains("update") || step.role == StepRole::Transform;
        findings.push_back(
            {.id = FindingId::SourceModified,
             .basis = addsUp ? FindingBasis::Fact : FindingBasis::Inferred,
             .title = "the dataset's own data is changed in place",
             .evidence = {"the values of {stored} are different afterwards, so the next epoch starts from those, and "
                          "changes them again.",
                          {Fact::word("stored", step.modified)}},
             .fix = {step.role == StepRole::Transform ? "Take inplace=True out, or give the transform a copy."
                                                      : "Work on a copy: call .copy(), .clone() or copy.deepcopy() "
                                                        "where it is taken from the dataset."},
             .step = step.number});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kSourceModified{.run = findSourceModified};

} // namespace ti
