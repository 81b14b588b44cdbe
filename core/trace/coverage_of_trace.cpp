#include "core/trace/coverage_of_trace.hpp"

#include "core/base/english.hpp"

namespace ti {
namespace {

/// Why the input of this step could not be checked against its model; empty if it was.
std::string whyModelIsUnchecked(const Trace& trace, const Step& step) {
    const TracedModel& model = *trace.modelOf(step);
    if (!model.expects)
        return fmt::format("for {}, {}", model.name, model.problem);
    const Coverage& coverage = step.judged->coverage;
    if (coverage.isUnchecked(Check::Model))
        return fmt::format("{} does not show how its input was scaled", model.name);
    return coverage.isUnchecked(Check::Recipe)
               ? fmt::format("the scaling of the input to {} could not be determined", model.name)
               : "";
}

void recordModels(Trace& trace) {
    if (trace.recording.models.empty())
        return trace.coverage.skip(Check::Model,
                                   "no model of torch, ONNX Runtime, LiteRT or cv2.dnn was given an image");
    if (std::ranges::none_of(trace.steps, &Step::feedsImage))
        return trace.coverage.skip(Check::Model, "its input was blank, or was not kept");
    for (const Step& step : trace.steps) {
        if (!step.feedsImage())
            continue;
        if (const std::string reason = whyModelIsUnchecked(trace, step); !reason.empty())
            trace.coverage.skip(Check::Model, reason);
        const bool hasOrder = step.judged->meaning.hasColours && step.judged->find(FindingId::ModelOrder) == nullptr;
        if (hasOrder && !step.judged->coverage.hasPassed(Check::Order, EvidenceSource::Model))
            trace.coverage.skip(Check::Order,
                                fmt::format("either the images' order or the one that {} takes is not known",
                                            trace.modelOf(step)->name));
    }
}

void recordWhatWasNotKept(Trace& trace) {
    Index stepsWithoutValues = 0;
    for (const Step& step : trace.steps) {
        if (!step.isImage())
            continue;
        if (!step.inspection)
            ++stepsWithoutValues;
        else if (const Index kept = step.inspection->tensor.shape[0]; kept < step.shape[0])
            trace.coverage.skip(Check::Items,
                                fmt::format("only the first {} of {} items were kept", kept, step.shape[0]));
    }
    if (trace.recording.skipsPasses)
        trace.coverage.skip(Check::Passes, "only the first few passes through each line were recorded");
    if (trace.recording.skipsProcesses)
        trace.coverage.skip(Check::Processes, "not every child process was followed");
    if (stepsWithoutValues > 0)
        trace.coverage.skip(Check::Steps,
                            fmt::format("the values of {} were not kept", counted(stepsWithoutValues, "step")));
    else if (trace.recording.skipsSteps)
        trace.coverage.skip(Check::Steps, "not all of the run could be recorded");
}

void recordTargets(Trace& trace) {
    std::map<Kind, bool> isFollowed;
    for (const TracedSample& sample : trace.samples)
        for (const TargetFit& fit : sample.targets)
            isFollowed[trace.steps[fit.target].kind] |= fit.result != TargetFit::Result::Unknown;
    const auto checksLabels = [](const Step& step) { return step.target && !isFloat(step.target->dtype()); };
    if (std::ranges::any_of(isFollowed, [](const auto& kind) { return kind.second; }))
        trace.coverage.pass(Check::Targets);
    else if (!isFollowed.empty())
        trace.coverage.skip(Check::Targets, "they could not be lined up with their images");
    else if (std::ranges::none_of(trace.steps, checksLabels))
        trace.coverage.skip(Check::Targets, "no dataset or function returned any with an image");
}

} // namespace

void recordCoverage(Trace& trace) {
    if (std::ranges::any_of(trace.steps, &Step::showsImage))
        trace.coverage.pass(Check::Values);
    recordModels(trace);
    recordWhatWasNotKept(trace);
    recordTargets(trace);
    if (std::ranges::any_of(trace.drawings,
                            [](const DrawnBoxes& drawn) { return drawn.inPlace + drawn.misplaced > 0; }))
        trace.coverage.pass(Check::Outputs);
    else if (!trace.recording.models.empty())
        trace.coverage.skip(
            Check::Outputs,
            std::ranges::any_of(trace.steps, [](const Step& step) { return step.kind == Kind::Detections; })
                ? "no drawn box could be matched with a detection"
                : "no output was recorded that is a detector's known head");
}

} // namespace ti
