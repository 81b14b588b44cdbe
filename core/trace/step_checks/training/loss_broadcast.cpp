#include "core/base/number_text.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// Nothing if the shapes cannot be broadcast.
std::optional<Shape> broadcastOf(Shape a, Shape b) {
    const std::size_t rank = std::max(a.size(), b.size());
    a.insert(a.begin(), rank - a.size(), 1);
    b.insert(b.begin(), rank - b.size(), 1);
    for (std::size_t axis = 0; axis < rank; ++axis) {
        if (a[axis] != b[axis] && a[axis] != 1 && b[axis] != 1)
            return std::nullopt;
        a[axis] = std::max(a[axis], b[axis]);
    }
    return a;
}

/// One target for all channels may be intended. A result that is larger than both sides pairs every item with every
/// other.
std::vector<Finding> findLossBroadcast(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const bool isElementwise = step.loss && step.name != "cross_entropy" && step.name != "nll_loss";
        const std::optional<Shape> result =
            isElementwise ? broadcastOf(step.shape, step.loss->targetShape) : std::nullopt;
        if (!result || step.shape.size() == step.loss->targetShape.size() ||
            elementCount(*result) <= std::max(elementCount(step.shape), elementCount(step.loss->targetShape)))
            continue;
        findings.push_back(
            {.id = FindingId::LossBroadcast,
             .basis = FindingBasis::Fact,
             .title = "the loss broadcasts its prediction against its target",
             .evidence = {"{prediction} against {target} gives {result}, so each prediction is compared with every "
                          "item's target, and learns their mean.",
                          {Fact::word("prediction", shapeText(step.shape)),
                           Fact::word("target", shapeText(step.loss->targetShape)),
                           Fact::word("result", shapeText(*result))}},
             .fix = {"Give the two the same shape, with squeeze(1) on the longer one or unsqueeze(1) on the shorter."},
             .step = step.number});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kLossBroadcast{.run = findLossBroadcast};

} // namespace ti
