#include "core/base/number_text.hpp"
#include "core/report/detection_words.hpp"
#include "core/report/trace/step_effects.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Effect effectOnTable(const Trace& trace, const Step& step) {
    const std::string noun = step.kind == Kind::Boxes ? "boxes" : "keypoints";
    if (!step.from)
        return {noun + " read", noun};
    const Step& before = trace.steps[*step.from];
    if (step.declaredForm && !before.declaredForm)
        return {fmt::format("boxes declared as {}", nameOf(*step.declaredForm)), noun};
    if (step.inputs.size() > 1 && step.shape[0] > before.shape[0])
        return {noun + " joined", noun};
    return {
        noun + (step.shape.size() == before.shape.size() && step.shape[0] < before.shape[0] ? " filtered" : " changed"),
        noun};
}

} // namespace

Effect effectOfOtherStep(const Trace& trace, const Step& step) {
    if (step.isTable() && step.values)
        return effectOnTable(trace, step);
    if (step.loss)
        return {"compared with a target of " + shapeText(step.loss->targetShape), "loss"};
    if (step.optimizer)
        return {step.optimizer->changed > 0 ? "changed the weights" : "changed no weight", "step"};
    if (step.role == StepRole::Optimizer)
        return Effect("gradients computed");
    if (step.drawing)
        return Effect("boxes drawn");
    if (step.lookup)
        return {"a class's name looked up", "class name"};
    if (step.role == StepRole::Use)
        return {"the model's output indexed", "output indexed"};
    if (step.detections)
        return {"returned by the model: " + detectionsText(*step.detections, nullptr, 3), "detections"};
    if (step.role == StepRole::Output)
        return {"returned by the model", "output"};
    return step.content == StepContent::Prediction ? Effect("computed from the model's output", "scores")
                                                   : Effect("changed");
}

} // namespace ti
