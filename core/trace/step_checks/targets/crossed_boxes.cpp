#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

std::vector<Finding> findInvertedBoxes(const Trace& trace) {
    std::vector<Finding> findings;
    for (const TracedSample& sample : trace.samples)
        for (const TargetFit& fit : sample.targets)
            if (fit.result == TargetFit::Result::Crossed)
                findings.push_back(
                    {.id = FindingId::InvertedBoxes,
                     .basis = FindingBasis::Verified,
                     .title = "the boxes' corners are crossed",
                     .evidence = {"they lie on their objects, but from here on their width or height is negative."},
                     .fix = {"Swap the two corners as well as mirroring them: x1, x2 = width - x2, width - x1."},
                     .step = fit.culprit});
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kInvertedBoxes{.run = findInvertedBoxes};

} // namespace ti
