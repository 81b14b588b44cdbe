#include "core/base/english.hpp"
#include "core/trace/step_checks/step_check.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::vector<Finding> findTrainMode(const Trace& trace) {
    // A run that trains may also keep a teacher or a generator in training mode on purpose.
    if (trace.recording.callsBackward || trace.recording.makesOptimizer)
        return {};
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const TracedModel* model = step.feedsImage() ? trace.modelOf(step) : nullptr;
        if (model == nullptr || !model->isInTrainingMode || !model->isPretrained || model->trainingLayers.empty())
            continue;
        const std::vector<Index> path = trace.pathTo(step.number);
        const auto call = std::ranges::find(path, StepRole::Model, [&](Index at) { return trace.steps[at].role; });
        findings.push_back({.id = FindingId::TrainMode,
                            // With gradients on, this may be the first half of a training step.
                            .basis = model->lacksEval() ? FindingBasis::Fact : FindingBasis::Inferred,
                            .title = fmt::format("{} predicts in training mode", model->name),
                            .evidence = {"it is never trained, yet its {layers} layers act as if it were, so an answer "
                                         "depends on chance or on the rest of the batch.",
                                         {Fact::word("layers", listed(model->trainingLayers))}},
                            .fix = {"Call eval() on the model once its weights are loaded."},
                            .step = call == path.end() ? step.number : *call});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kTrainMode{.run = findTrainMode};

} // namespace ti
