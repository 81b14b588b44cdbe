#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

Finding frozenAt(const Step& step, Evidence evidence, std::string fix) {
    return {.id = FindingId::WeightsFrozen,
            .basis = FindingBasis::Fact,
            .title = "no weight of the model changes",
            .evidence = std::move(evidence),
            .fix = {std::move(fix)},
            .step = step.number};
}

Finding explainIdleStep(const Step& step, bool callsBackward) {
    const OptimizerFacts& facts = step.optimizer.value();
    if (!facts.leftOut.empty())
        return frozenAt(step,
                        {"the parameter {parameter} has a gradient, but is not among the optimizer's parameters.",
                         {Fact::word("parameter", facts.leftOut.front())}},
                        "Make the optimizer after the model has its final layers, from that model's parameters.");
    if (facts.trainable == 0)
        return frozenAt(step, {"none of the optimizer's parameters has requires_grad set."},
                        "Unfreeze the layers that are to be trained.");
    if (!callsBackward)
        return frozenAt(step, {"backward() is never called, so there are no gradients."},
                        "Call loss.backward() before optimizer.step().");
    if (!facts.hasGradient)
        return frozenAt(
            step, {"none of the optimizer's parameters has a gradient when it steps."},
            "Call zero_grad(), backward() and step() in that order, and do not detach the prediction from the model.");
    return frozenAt(step, {"the learning rate is {rate}.", {Fact::number("rate", facts.rate, 3)}},
                    "Raise the learning rate, or check its schedule.");
}

std::vector<Finding> findWeightsFrozen(const Trace& trace) {
    const Recording& run = trace.recording;
    // Gradients may be accumulated over many batches, but not beyond an epoch.
    const bool neverSteps =
        run.makesOptimizer && !run.stepsOptimizer && run.endsEpoch && !run.ending && !run.skipsSteps;
    std::vector<const Step*> steps;
    for (const Step& step : trace.steps) {
        if (step.role == StepRole::Optimizer && !step.optimizer && neverSteps)
            return {frozenAt(step, {"backward() is called again and again, and the optimizer never steps."},
                             "Call optimizer.step() after loss.backward().")};
        if (step.optimizer)
            steps.push_back(&step);
    }
    // One step may have a batch with nothing to learn from, or the first rate of a warm-up.
    if (steps.size() < 2 || run.skipsOptimizer ||
        std::ranges::any_of(steps, [](const Step* step) { return step->optimizer->changed > 0; }))
        return {};
    // Only some of each tensor's weights were compared, so the few that get a gradient may have been missed.
    if (const OptimizerFacts& facts = *steps.front()->optimizer; facts.hasGradient && facts.rate > 0)
        return {};
    return {explainIdleStep(*steps.front(), run.callsBackward)};
}

} // namespace

const StepChecks stepChecks::kWeightsFrozen{.run = findWeightsFrozen};

} // namespace ti
