#include "core/trace/blame.hpp"

#include "core/rules/rule_kind.hpp"
#include "core/trace/order_problems.hpp"
#include "core/trace/scaling_fixes.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

bool raises(const Step& step, FindingId id) {
    return step.judged && std::ranges::any_of(step.judged->findings, [&](const Finding& finding) {
               return finding.id == id && finding.isRaised();
           });
}

bool isOfOrder(FindingId id) {
    return id == FindingId::LooksBgr || id == FindingId::ConstantsOrder;
}

bool isOfModel(FindingId id) {
    return id == FindingId::ModelScaling || id == FindingId::ModelOrder;
}

/// A crop or a warp may bring a white sky into view. A clamp of pixels that stay in place is verified as a mishap.
bool mayBeContent(const Step& step, FindingId id) {
    const Inspection& given = *step.change->a;
    if (id == FindingId::Clipped)
        return given.tensor.dtype() == step.dtype && !step.site.clamps();
    return id == FindingId::DeadChannel && given.view.bounds() != step.inspection->view.bounds();
}

/// A step whose whole change was verified can have done only what that change does. Anything else that is then found in
/// the image is its content.
bool couldCause(const Step& step, const Finding& finding) {
    if (finding.id == FindingId::NonFinite)
        return true;
    if (step.role == StepRole::Reader || step.isAugmentation || step.judged->statistics.all.isConstant())
        return false;
    if (!step.before) // Pixels are a source, and may show anything.
        return finding.isFault() || isFloat(step.dtype);
    // A drawn frame or an erased band can look like a misread buffer, but misreading one takes a change of shape.
    const bool isOfMemory = finding.kind().harm == Harm::Axes || finding.kind().harm == Harm::Rows;
    if (isOfMemory && step.change->a->tensor.shape == step.inspection->tensor.shape && !step.has(CauseId::Scrambled) &&
        !step.has(CauseId::RowLength))
        return false;
    if (!finding.isFault() && mayBeContent(step, finding.id))
        return false;
    const bool onlyMovesOrScales = step.isExplained() && !step.has(CauseId::Scrambled) &&
                                   !step.has(CauseId::RowLength) && !step.has(CauseId::ByteOrder) &&
                                   !step.has(CauseId::Reordered) && !step.has(CauseId::Remapped);
    if (!onlyMovesOrScales)
        return finding.isFault() || !step.provenance.isAugmented;
    const bool scales = step.has(CauseId::Scaling);
    return (scales && (isOfScaling(finding.id) || finding.id == FindingId::ScaledLabels)) ||
           (finding.id == FindingId::ConstantsOrder && (scales || step.has(CauseId::ChannelOrder)));
}

/// As in `x *= 1 / std` and then `x -= mean / std`, where the values are odd only in between.
bool isMendedLater(const Trace& trace, Index number, FindingId id) {
    return std::ranges::any_of(trace.endsFrom(number), [&](Index end) {
        const Step& last = trace.steps[end];
        if (!last.judged || !isFloat(last.dtype) || raises(last, id))
            return false;
        const auto& fit = last.judged->recipe();
        return id == FindingId::NonFinite ||
               (isOfScaling(id) && last.provenance.scaling && fit && fit->hypothesis.isHealthy() &&
                last.judged->harmTo({Harm::Values}) == nullptr);
    });
}

/// A bug shows in every pass through its line and reaches the model, whereas an odd image does not.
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

/// One cause gives one problem, and not a list of its symptoms.
bool followsFromEarlier(const Trace& trace, Index number, const Finding& finding) {
    const auto explainsIt = [&](const Problem& earlier) {
        const bool garbles = earlier.kind().harm == Harm::Values || earlier.kind().harm == Harm::Bytes;
        const bool sameMatter = earlier.id == finding.id || (isOfScaling(earlier.id) && isOfScaling(finding.id));
        return sameMatter || (earlier.isFault() && (garbles || !isOfScaling(finding.id)));
    };
    return trace.hasProblemUpTo(number, explainsIt);
}

/// A line may write NaN to mark what is missing, which is harmless until a model is given it.
bool isWrittenOnPurpose(const Trace& trace, Index number, FindingId id) {
    const Site& site = trace.steps[number].site;
    return id == FindingId::NonFinite && (site.mentions("nan") || site.mentions("inf")) &&
           std::ranges::none_of(trace.endsFrom(number), [&](Index end) { return isModelInput(trace.steps[end]); });
}

/// NaN may pass for missing data at first, and only be a fault once the tensor is taken for an image.
Index firstNonFinite(const Trace& trace, Index number) {
    for (;;) {
        const std::optional<Index> before = trace.steps[number].before;
        if (!before || trace.steps[*before].inspection->statistics.all.nonFinite() == 0)
            return number;
        number = *before;
    }
}

void runStepChecks(Trace& trace, Step& step) {
    if (!step.change)
        return;
    for (const StepCheck find : kStepChecks) {
        // An augmentation may do as it likes, if it is given the values that it is made for.
        if (step.isAugmentation && find != findClamp)
            continue;
        if (std::optional<Problem> problem = find(trace.steps[step.before.value()], step)) {
            step.problems.push_back(std::move(*problem));
            return;
        }
    }
}

void blameForFindings(Trace& trace, Index number) {
    Step& step = trace.steps[number];
    std::vector<Index> earlier = trace.pathTo(number);
    const bool hasReader = trace.steps[earlier.front()].order != ChannelOrder::Unknown;
    earlier.pop_back();
    for (const Finding& finding : step.judged->findings) {
        // Colours are no match for a reader's word, even once a change of them has made that uncertain.
        const bool isJudgedElsewhere = isOfModel(finding.id) || (isOfOrder(finding.id) && hasReader);
        const bool isNew =
            finding.isRaised() && std::ranges::none_of(earlier, [&](Index at) {
                return raises(trace.steps[at], finding.id) && (at == step.before || !isOfScaling(finding.id));
            });
        if (!isNew || isJudgedElsewhere || !couldCause(step, finding) || followsFromEarlier(trace, number, finding))
            continue;
        const bool isHarmless =
            isMendedLater(trace, number, finding.id) || isWrittenOnPurpose(trace, number, finding.id);
        if (isHarmless || !(finding.isFault() || holdsThroughout(trace, number, finding.id)))
            continue;
        const Index culprit = finding.id == FindingId::NonFinite ? firstNonFinite(trace, number) : number;
        trace.steps[culprit].problems.push_back(withFixForLine(finding, trace, culprit));
    }
}

FindingId findingOf(const Mismatch& mismatch) {
    if (mismatch.key == nameOf(RuleKey::Recipe))
        return FindingId::ModelScaling;
    return mismatch.key == nameOf(RuleKey::Order) ? FindingId::ModelOrder : FindingId::ModelForm;
}

/// Whether a problem that has been named accounts for this misfit.
bool accountsFor(const Problem& named, FindingId misfit) {
    if (misfit == FindingId::ModelOrder)
        return isOfOrder(named.id) || named.id == FindingId::SecondSwap;
    return misfit == FindingId::ModelScaling && (named.kind().harm == Harm::Values || named.id == FindingId::Clipped);
}

/// What does not fit the model, unless an earlier line has been named for it.
void blameForMisfits(Trace& trace, Index number) {
    Step& step = trace.steps[number];
    std::vector<Finding> misfits;
    for (const Mismatch& mismatch : step.judged->mismatches) {
        misfits.push_back({.id = findingOf(mismatch),
                           .severity = Severity::Fault,
                           .title = mismatch.title,
                           .evidence = {"{detail}", {Fact::word("detail", mismatch.detail)}},
                           .fix = mismatch.fix});
    }
    std::ranges::copy_if(step.judged->findings, std::back_inserter(misfits),
                         [](const Finding& finding) { return isOfModel(finding.id); });
    for (Finding& misfit : misfits) {
        if (trace.hasProblemUpTo(number, [&](const Problem& named) { return accountsFor(named, misfit.id); }))
            continue;
        if (trace.modelOf(step)->isLearning && misfit.id != FindingId::ModelForm) {
            misfit.severity = Severity::Risk;
            misfit.evidence.add(" It is being trained, and may get used to that.");
        }
        if (misfit.id == FindingId::ModelOrder)
            addHowOrderCameAbout(misfit.evidence, trace, number);
        const std::optional<Recipe>& wanted = step.judged->goal.recipe;
        const auto earlier = misfit.id == FindingId::ModelScaling && wanted
                                 ? atScalingStep(misfit, *wanted, trace, number)
                                 : std::nullopt;
        if (!earlier)
            step.problems.push_back({misfit, step.role == StepRole::Model ? FixPlace::Before : FixPlace::None});
        else if (std::ranges::count(trace.steps[earlier->first].problems, misfit.id, &Problem::id) == 0)
            trace.steps[earlier->first].problems.push_back(earlier->second);
    }
}

} // namespace

void blameSteps(Trace& trace) {
    for (Index number = 0; number < std::ssize(trace.steps); ++number) {
        Step& step = trace.steps[number];
        if (!step.judged)
            continue;
        runStepChecks(trace, step);
        blameForFindings(trace, number);
        if (std::optional<Problem> problem = findMeanAboveWhite(trace, number))
            step.problems.push_back(std::move(*problem));
        if (std::optional<Problem> problem = findOrderProblem(trace, number))
            step.problems.push_back(std::move(*problem));
        if (step.model)
            blameForMisfits(trace, number);
    }
    for (Step& step : trace.steps)
        std::ranges::stable_sort(step.problems, {}, &Problem::severity);
}

} // namespace ti
