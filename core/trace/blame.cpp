#include "core/trace/blame.hpp"

#include "core/trace/scaling_fixes.hpp"
#include "core/trace/step_checks/channel_order.hpp"
#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/targets/sample_findings.hpp"
#include "core/verdict/symptoms.hpp"

namespace ti {
namespace {

bool raises(const Step& step, FindingId id) {
    return step.judged && std::ranges::any_of(step.judged->findings, [&](const Finding& finding) {
               return finding.id == id && !finding.isRoutine();
           });
}

/// A crop or a warp may bring a white sky into view. A real clamp is verified separately, in step_checks/clamp.cpp.
bool mayBeContent(const Step& step, FindingId id) {
    const Inspection& given = *step.change->a;
    if (id == FindingId::Clipped)
        return given.tensor.dtype() == step.dtype && !step.clamps();
    if (id == FindingId::InterpolatedLabels) // Mapping each value to another blends nothing.
        return step.has(CauseId::Remapped);
    return id == FindingId::DeadChannel && given.view.bounds() != step.inspection->view.bounds();
}

/// If the comparison explains a step completely, the step can only have caused findings that follow from that change.
/// Any other finding is due to the image's content.
bool couldCause(const Step& step, const Finding& finding) {
    if (finding.id == FindingId::NonFinite)
        return true;
    if (step.role == StepRole::Reader || step.provenance.isPrediction || step.judged->statistics.all.isConstant())
        return false;
    if (step.draws()) // Its sharp strokes look like an overflow.
        return false;
    // An augmentation may give any look, but has no reason to scramble the memory or to scale by 255.
    if (step.isAugmentation)
        return finding.isFault() && step.isExplained() && step.library.empty() &&
               (step.has(CauseId::Scrambled) || (step.has(CauseId::Scaling) && isMisscaling(finding.id)));
    if (!step.before) // Integer pixels with no earlier step are source data, which may show anything.
        return (finding.isFault() && !finding.concernsSomeOf(step.judged->view.items())) || isFloat(step.dtype);
    const bool scrambles = step.has(CauseId::Scrambled) || step.has(CauseId::RowLength);
    // A drawn frame or an erased band can look like a misread buffer, but misreading one takes a change of shape.
    const bool isOfMemory = finding.kind().harm == Harm::Axes || finding.kind().harm == Harm::Rows;
    if (isOfMemory && !scrambles && step.change->a->tensor.shape == step.inspection->tensor.shape)
        return false;
    if (!finding.isFault() && mayBeContent(step, finding.id))
        return false;
    const bool garbles =
        scrambles || step.has(CauseId::ByteOrder) || step.has(CauseId::Reordered) || step.has(CauseId::Remapped);
    if (garbles || !step.isExplained())
        return finding.isFault() || !step.provenance.isAugmented;
    const bool scales = step.has(CauseId::Scaling);
    return (scales && (isMisscaling(finding.id) || finding.id == FindingId::ScaledLabels)) ||
           (finding.id == FindingId::ConstantsOrder && (scales || step.has(CauseId::ChannelOrder)));
}

/// As in `x *= 1 / std` and then `x -= mean / std`, where the values are odd only in between.
bool isFixedLater(const Trace& trace, Index number, FindingId id) {
    return std::ranges::any_of(trace.endsFrom(number), [&](Index end) {
        const Step& last = trace.steps[end];
        if (!last.judged || !isFloat(last.dtype) || raises(last, id))
            return false;
        const auto& fit = last.judged->recipe();
        return id == FindingId::NonFinite ||
               (isMisscaling(id) && last.provenance.scaling && fit && fit->hypothesis.isHealthy() &&
                last.judged->harmTo({Harm::Values}) == nullptr);
    });
}

/// A bug shows in every pass through its line and reaches the model, whereas an unusual image does not.
bool holdsThroughout(const Trace& trace, Index number, FindingId id) {
    const Step& step = trace.steps[number];
    const auto agrees = [&](const Step& other) {
        return !other.site.isAt(step.site) || other.name != step.name || !other.judged || raises(other, id);
    };
    const auto stillHasIt = [&](Index end) {
        const Step& last = trace.steps[end];
        return raises(last, id) && (isModelInput(last) || !last.judged->meaning.isAmong(kPhotographs));
    };
    return std::ranges::all_of(trace.steps, agrees) && std::ranges::any_of(trace.endsFrom(number), stillHasIt);
}

/// A line may write NaN to mark what is missing, which is harmless until a model is given it.
bool isWrittenOnPurpose(const Trace& trace, Index number, FindingId id) {
    return id == FindingId::NonFinite && trace.steps[number].operations.contains("non-finite") &&
           std::ranges::none_of(trace.endsFrom(number), [&](Index end) { return isModelInput(trace.steps[end]); });
}

/// NaN may count as missing data at first, and become a fault only at a later step that is read as an image.
Index firstNonFinite(const Trace& trace, Index number) {
    for (;;) {
        const std::optional<Index> before = trace.steps[number].before;
        if (!before || trace.steps[*before].inspection->statistics.all.nonFinite() == 0)
            return number;
        number = *before;
    }
}

void report(Trace& trace, Finding finding, const Step& noticedIn) {
    finding.noticedAt = noticedIn.number;
    finding.step = finding.step.value_or(noticedIn.number);
    finding.ignored = trace.steps[*finding.step].ignores(finding.id);
    trace.findings.push_back(std::move(finding));
}

bool reportIfFound(Trace& trace, std::optional<Finding> finding, const Step& step) {
    if (!finding)
        return false;
    finding->source = EvidenceSource::Step;
    report(trace, std::move(*finding), step);
    return true;
}

void checkChange(Trace& trace, const Step& step) {
    for (const StepChecks* checks : kStepChecks) {
        // A difference between a prediction and its target may look like anything.
        if (checks->change == nullptr || (step.provenance.isPrediction && step.inputs.size() > 1) ||
            (step.isAugmentation && !checks->coversAugmentations))
            continue;
        if (reportIfFound(trace, checks->change(trace.steps[step.before.value()], step), step))
            return;
    }
}

/// Whether no earlier step on the path shows the finding. A wrong scale may have been undone and made again.
bool firstShowsAt(const Trace& trace, const Step& step, FindingId id) {
    return std::ranges::none_of(trace.pathTo(step.number), [&](Index earlier) {
        return earlier != step.number && raises(trace.steps[earlier], id) &&
               (earlier == step.before || !isMisscaling(id));
    });
}

/// Blames the step for what the detectors find in its values, if it can be the cause.
void blameForDetected(Trace& trace, const Step& step, const Finding& finding) {
    const Index number = step.number;
    // The decoder's channel order is a fact, so it overrides the colour estimate.
    const bool decoderIsKnown = trace.steps[trace.pathTo(number).front()].order != ChannelOrder::Unknown;
    if (finding.kind().topic == Topic::Order && decoderIsKnown)
        return;
    if (finding.isRoutine() || !firstShowsAt(trace, step, finding.id) || !couldCause(step, finding))
        return;
    if (isFixedLater(trace, number, finding.id) || isWrittenOnPurpose(trace, number, finding.id))
        return;
    if (!finding.isFault() && !holdsThroughout(trace, number, finding.id))
        return;
    const Index culprit = finding.id == FindingId::NonFinite ? firstNonFinite(trace, number) : number;
    report(trace, withFixForLine(finding, trace, culprit), step);
}

void blameForModelInput(Trace& trace, const Step& step, Finding finding) {
    if (trace.modelOf(step)->isBeingTrained && finding.id != FindingId::ModelForm) {
        finding.doubt();
        finding.evidence.add(" The model is being trained, and may adapt to that.");
    }
    finding.place = step.role == StepRole::Model ? FixPlace::Before : FixPlace::None;
    // A model's own padding or resizing is not to blame for what the model was fed.
    for (const Index earlier : trace.pathTo(step.number))
        if (step.role != StepRole::Model && trace.steps[earlier].role == StepRole::Model)
            finding.step = earlier;
    if (finding.id == FindingId::ModelOrder)
        addOrderHistory(finding.evidence, trace, step.number);
    if (const std::optional<Recipe>& wanted = step.judged->goal.recipe; wanted && finding.id == FindingId::ModelScaling)
        moveToScalingStep(finding, *wanted, trace, step.number);
    report(trace, std::move(finding), step);
}

} // namespace

void blameSteps(Trace& trace, const Control& control) {
    for (const Step& step : trace.steps) {
        if (!step.judged)
            continue;
        if (step.change && step.role != StepRole::Batch) // A collate_fn of the user's has its own steps.
            checkChange(trace, step);
        for (const Finding& finding : step.judged->findings)
            if (finding.source == EvidenceSource::Tensor)
                blameForDetected(trace, step, finding);
        for (const StepChecks* checks : kStepChecks)
            if (checks->history != nullptr)
                reportIfFound(trace, checks->history(trace, step.number), step);
        for (const Finding& finding : step.judged->findings)
            if (finding.source == EvidenceSource::Model)
                blameForModelInput(trace, step, finding);
    }
    for (const StepChecks* checks : kStepChecks) {
        control.throwIfCancelled();
        for (const Finding& finding : checks->run != nullptr ? checks->run(trace) : std::vector<Finding>())
            reportIfFound(trace, finding, trace.steps[std::max(finding.step.value(), finding.noticedAt)]);
    }
    for (const Finding& finding : findInSamples(trace, control))
        report(trace, finding, trace.steps[finding.step.value()]);
    std::ranges::stable_sort(trace.findings, {}, &Finding::noticedAt);
}

} // namespace ti
