#include "core/model/checks/model_case.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/model/fit/preparation.hpp"
#include "core/rules/expectations.hpp"

namespace ti {
namespace {

void checkChannelOrder(ModelCase& subject) {
    const Inspection& inspection = subject.inspection;
    const RulePtr rule = orderRuleOf(subject.model);
    if (!rule || !inspection.meaning.hasColours)
        return;
    const OrderEstimate& own = inspection.meaning.order;
    const WantedOrder& wanted = subject.model.order;
    // Agreeing with the model does not turn a guess into a fact, so a guessed order stays unchecked.
    Coverage unrecorded;
    Coverage& coverage = own.basis == Basis::Inferred ? unrecorded : subject.coverage;
    const std::vector<Finding> broken = checkRule(rule, inspection, EvidenceSource::Model, coverage);
    // The rule only fails on firm evidence. Weaker evidence is still worth a suspicion.
    if (broken.empty() && !needsSwapFor(subject.model, inspection))
        return;

    const bool isSure = !broken.empty() && wanted.isSure();
    const double confidence = isSure ? wanted.confidence : std::min(wanted.confidence, kLikelyOfModel);
    const Finding suspicion{.fix = Action::advice("Check which channel order the model takes.",
                                                  "If it is the other one, swap the first and third channel.")};
    Finding finding = inferredFrom(broken.empty() ? suspicion : broken.front(), FindingId::ModelOrder, confidence);
    const std::string detail = fmt::format("{} {}, but this model {}takes {}.",
                                           own.basis == Basis::Inferred ? "The colours look like" : "The pixels are",
                                           titleOf(own.value), wanted.isSure() ? "" : "likely ", titleOf(wanted.value));
    finding.title = fmt::format("the channels {} in the wrong order", isSure ? "are" : "may be");
    finding.evidence = evidenceOfModel(detail, wanted.confidence);
    subject.findings.push_back(std::move(finding));
}

} // namespace

ModelCheck* const modelChecks::kModelOrder = checkChannelOrder;

} // namespace ti
