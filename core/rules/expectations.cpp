#include "core/rules/expectations.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/rules/checked_tensor.hpp"

namespace ti {
namespace {

/// For a mismatch that no code on the inspected tensor can fix.
Action changeUpstream(const Finding& broken) {
    const Mismatch& mismatch = broken.mismatch.value();
    const std::string whose = broken.tensor.empty() ? "" : " of " + broken.tensor;
    return Action::advice(fmt::format("Match the {} rule{}: it must be {}, not {}.", nameOf(mismatch.rule), whose,
                                      mismatch.expected, mismatch.got),
                          "This has to change where the tensor is made.");
}

/// The recipe and the channel order belong to the images. Every other rule is about the tensor as it is stored.
bool isAboutImages(const Rule& rule) {
    return rule.key() == RuleKey::Recipe || rule.key() == RuleKey::Order;
}

const Inspection& subjectOf(const Rule& rule, const Inspection* inspection) {
    return isAboutImages(rule) ? *inspection : inspection->asStored();
}

/// `rule` is null if the contract only implies it.
Action fixFor(const Finding& broken, const Rule* rule, const Inspection& inspection) {
    // A fix for the assembled images would not work on the stored patches.
    if (rule != nullptr && !subjectOf(*rule, &inspection).meaning.is(Kind::Patches))
        if (const std::optional<Action> fix = rule->fix(subjectOf(*rule, &inspection), broken.mismatch.value()))
            return *fix;
    return broken.fix.text.empty() ? changeUpstream(broken) : broken.fix;
}

/// Code reads its tensor as `x`, so the fix for another entry has to say which one is meant.
Action fixForOtherEntry(const Finding& broken) {
    if (broken.fix.text.empty())
        return changeUpstream(broken);
    return {withEntryAsX(broken.fix.text, broken.tensor), broken.fix.pipeline};
}

const Rule* statedRule(const Contract& contract, const Mismatch& mismatch) {
    const auto rules = std::ranges::find(contract.tensors, mismatch.nameInContract, &TensorRules::name);
    return rules->find(ruleKeyOf(mismatch.rule).value());
}

/// Checks the rest of a list, and names the first member that breaks the rule.
void checkMembers(const RulePtr& rule, Inspection& inspection, std::vector<Inspection>& members,
                  const Control& control) {
    for (std::size_t item = 0; item < inspection.members.size(); ++item) {
        if (item == members.size())
            members.push_back(
                inspect(InterpretedTensor::of(inspection.members[item], inspection.choices), inspection.goal, control));
        for (Finding& broken : checkRule(rule, members[item], EvidenceSource::Expectation, inspection.coverage)) {
            broken.tensor = inspection.keys[item];
            broken.fix.text = withEntryAsX(broken.fix.text, broken.tensor);
            inspection.findings.push_back(std::move(broken));
            return;
        }
    }
}

} // namespace

RulePtr parseExpectation(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        reject("an expectation is KEY=VALUE, such as layout=NCHW, not '{}'", printable(text));
    const std::string key = lowered(trimmed(text.substr(0, equals)));
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Expectations))
        if (kind.name == key)
            return parseRule(kind.key, trimmed(text.substr(equals + 1)));
    reject("cannot expect '{}'; the keys are {}", printable(key), listed(ruleNamesFor(UsedIn::Expectations)));
}

std::vector<Finding> checkRule(const RulePtr& rule, const Inspection& inspection, EvidenceSource source,
                               Coverage& coverage) {
    const TensorRules noOtherRules;
    CheckedTensor alone(noOtherRules, subjectOf(*rule, &inspection), source);
    SiblingTensors siblings({&alone, 1});
    CheckedTensor::run({&alone, 1}, rule, siblings);
    std::ranges::copy(alone.coverage().records, std::back_inserter(coverage.records));
    std::vector<Finding> findings = alone.findings();
    for (Finding& broken : findings)
        broken.fix = fixFor(broken, rule.get(), inspection);
    return findings;
}

void checkExpectations(Inspection& inspection, const std::vector<RulePtr>& expectations, const Control& control) {
    std::vector<Inspection> members;
    // Each rule is checked on its own, so that one mismatch hides no other.
    for (const RulePtr& rule : expectations) {
        const std::vector<Finding> broken =
            checkRule(rule, inspection, EvidenceSource::Expectation, inspection.coverage);
        std::ranges::copy(broken, std::back_inserter(inspection.findings));
        if (broken.empty() && !isAboutImages(*rule))
            checkMembers(rule, inspection, members, control);
    }
}

void addContractResult(Inspection& inspection, const Contract& contract, const CheckResult& result,
                       const std::string& entry) {
    const std::vector<ListPlace> lists = listPlacesOf(entry);
    // A result for a whole list is about each of its members.
    const auto isAboutEntry = [&](const std::string& itsEntry, const std::string& tensor) {
        return itsEntry == entry || std::ranges::count(lists, tensor, &ListPlace::pattern) > 0;
    };

    std::vector<Finding> ofOtherEntries;
    for (Finding broken : result.findings) {
        const Mismatch& mismatch = broken.mismatch.value();
        const bool isOwn = mismatch.rule != Check::Missing && isAboutEntry(mismatch.entry, broken.tensor);
        broken.fix = isOwn ? fixFor(broken, statedRule(contract, mismatch), inspection) : fixForOtherEntry(broken);
        (isOwn ? inspection.findings : ofOtherEntries).push_back(std::move(broken));
    }
    std::ranges::move(ofOtherEntries, std::back_inserter(inspection.findings));

    std::vector<std::string> invariants;
    for (const CheckRecord& record : result.coverage.records) {
        if (!isAboutEntry(record.entry, record.tensor))
            continue;
        if (record.status != CheckStatus::Skipped)
            inspection.coverage.pass(Check::Model, EvidenceSource::Contract);
        inspection.coverage.records.push_back(record);
        const std::string_view remark = record.status == CheckStatus::Skipped ? " (not checked)" : "";
        if (kindOf(ruleKeyOf(record.check).value()).methods->isInvariant)
            invariants.push_back(fmt::format("{} {}{}", nameOf(record.check), record.expected, remark));
    }
    if (!invariants.empty() && result.findings.empty())
        inspection.actionIfClear =
            Action::keeping(inspection.asStored().tensor,
                            fmt::format("Nothing to change: it meets the contract. Keep to {}.", listed(invariants)));
}

} // namespace ti
