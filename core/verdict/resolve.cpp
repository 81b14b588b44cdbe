#include "core/verdict/resolve.hpp"

#include "core/verdict/symptoms.hpp"

namespace ti {
namespace {

void dropSymptoms(std::vector<Finding>& findings, const ResolveContext& context) {
    const auto isCauseOf = [&](std::size_t one, std::size_t other) {
        const Finding& cause = findings[one];
        const Finding& symptom = findings[other];
        if (!cause.step)
            return cause.tensor == symptom.tensor && explains(SymptomScope::Tensor, cause, symptom);
        return one < other && explains(SymptomScope::Trace, cause, symptom) &&
               context.leadsTo(*cause.step, symptom.noticedAt);
    };
    std::vector<bool> isSymptom(findings.size());
    for (std::size_t symptom = 0; symptom < findings.size(); ++symptom) {
        if (findings[symptom].id == FindingId::RuleMismatch) // Every broken rule is listed.
            continue;
        for (std::size_t cause = 0; cause < findings.size(); ++cause)
            if (!isSymptom[cause] && isCauseOf(cause, symptom))
                isSymptom[symptom] = true;
    }

    std::vector<Finding> kept;
    for (std::size_t at = 0; at < findings.size(); ++at)
        if (!isSymptom[at])
            kept.push_back(std::move(findings[at]));
    findings = std::move(kept);
}

/// Lower is worse. Mismatches, and the findings of one step, stay in the order in which they were found.
auto rankOf(const Finding& finding) {
    const bool keepsItsPlace = finding.isMismatch() || finding.step;
    return std::tuple(finding.ignored, finding.severity(), finding.isRoutine(), finding.step,
                      !finding.step && finding.isMismatch(), finding.mismatch && finding.mismatch->excused,
                      keepsItsPlace ? FindingId{} : finding.id);
}

Action actionForSuspicion(const Finding& suspicion, const ResolveContext& context) {
    Action action = suspicion.fix;
    const bool leavesValuesAlone = !action.pipeline.changesAnything() && suspicion.kind().harm == Harm::None;
    if (!context.wantsUsualAction || !leavesValuesAlone || !suspicion.tensor.empty())
        return action;
    const Action usual = context.usualAction();
    action.text += " If this is intended: " + usual.text;
    action.pipeline.add(usual.pipeline);
    return action;
}

Action nextAction(const Verdict& verdict, const ResolveContext& context) {
    const Finding* worst = verdict.leading();
    if (worst != nullptr && worst->isFault() && !worst->isMismatch())
        return worst->fix;
    if (worst == nullptr && verdict.actionIfClear)
        return *verdict.actionIfClear;
    for (const Finding& finding : verdict.findings)
        if (finding.isOpenQuestion && !finding.ignored)
            return finding.fix;
    if (worst == nullptr)
        return context.usualAction();
    return worst->isMismatch() ? worst->fix : actionForSuspicion(*worst, context);
}

} // namespace

void resolve(Verdict& verdict, const ResolveContext& context) {
    for (Finding& finding : verdict.findings)
        finding.ignored = finding.ignored || verdict.ignoredIds.contains(finding.id);
    dropSymptoms(verdict.findings, context);
    std::ranges::stable_sort(verdict.findings, {}, rankOf);
    verdict.action = nextAction(verdict, context);
}

} // namespace ti
