#include "core/rules/expectations.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/diagnose/advice/next_action.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/rules/checked_tensor.hpp"

namespace ti {
namespace {

/// For a mismatch that no code on the inspected tensor can mend.
Action changeUpstream(const Mismatch& mismatch) {
    const std::string whose = mismatch.tensor.empty() ? "" : " of " + mismatch.tensor;
    return Action::advice(fmt::format("Match the {} rule{}: it must be {}, not {}.", mismatch.key, whose,
                                      mismatch.expected, mismatch.got),
                          "This has to change where the tensor is made.");
}

/// A recipe and a channel order are the images', and all else is the tensor's as it is stored.
bool isAboutImages(const Rule& rule) {
    return rule.key() == RuleKey::Recipe || rule.key() == RuleKey::Order;
}

Mismatch withFix(const RuleResult& result, const Inspection& inspection) {
    const Inspection& subject = isAboutImages(*result.rule) ? inspection : inspection.asStored();
    // Code for the images does not suit their patches.
    const std::optional<Action> fix =
        subject.meaning.is(Kind::Patches) ? std::nullopt : result.rule->fix(subject, result);
    Mismatch mismatch = result;
    mismatch.fix = fix.value_or(result.fix.text.empty() ? changeUpstream(result) : result.fix);
    return mismatch;
}

/// Code reads a tensor as `x`, which is otherwise taken for the inspected one.
Action fixOfAnother(const RuleResult& result) {
    if (result.fix.text.empty())
        return changeUpstream(result);
    return {withEntryAsX(result.fix.text, result.tensor), result.fix.pipeline};
}

/// A result for a whole list is about each of its members.
bool isAbout(const RuleResult& result, const std::string& entry) {
    const std::vector<ListPlace> places = listPlacesOf(entry);
    return result.rule && (result.entry == entry || std::ranges::count(places, result.tensor, &ListPlace::pattern) > 0);
}

void recordChecked(const RuleResult& result, Inspection& inspection) {
    if (result.outcome == Outcome::Unchecked)
        inspection.setUnchecked(result.key, result.note);
    else
        inspection.setChecked(result.key);
}

std::vector<RuleResult> resultsAlone(const RulePtr& rule, const Inspection& subject, bool demandsProof) {
    const TensorRules noOthers;
    CheckedTensor alone(noOthers, subject, demandsProof);
    SiblingTensors siblings({&alone, 1});
    CheckedTensor::run({&alone, 1}, rule, siblings);
    return alone.results();
}

/// Adds the mismatches of one rule on `subject`, and returns whether there are none.
bool holdTo(const RulePtr& rule, const Inspection& subject, Inspection& inspection) {
    const std::size_t before = inspection.mismatches.size();
    for (const RuleResult& result : resultsAlone(rule, subject, true)) {
        if (result.outcome == Outcome::Fail)
            inspection.mismatches.push_back(withFix(result, subject));
        recordChecked(result, inspection);
    }
    return inspection.mismatches.size() == before;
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

void addExpectations(Inspection& inspection, const std::vector<RulePtr>& expectations, const Control& control) {
    std::vector<Inspection> members;
    // Each on its own, since every mismatch is to be printed.
    for (const RulePtr& rule : expectations) {
        if (!holdTo(rule, isAboutImages(*rule) ? inspection : inspection.asStored(), inspection) ||
            isAboutImages(*rule))
            continue;
        // That was one member of a list, and the first other one that differs is named.
        for (std::size_t item = 0; item < inspection.members.size(); ++item) {
            if (item == members.size())
                members.push_back(inspect(InterpretedTensor::of(inspection.members[item], inspection.choices),
                                          inspection.goal, control));
            if (holdTo(rule, members[item], inspection))
                continue;
            Mismatch& mismatch = inspection.mismatches.back();
            mismatch.tensor = inspection.keys[item];
            mismatch.fix.text = withEntryAsX(mismatch.fix.text, mismatch.tensor);
            break;
        }
    }
    if (!inspection.mismatches.empty())
        inspection.action = nextAction(inspection);
}

std::vector<RuleResult> resultsOnEvidence(const RulePtr& rule, const Inspection& inspection) {
    std::vector<RuleResult> results =
        resultsAlone(rule, isAboutImages(*rule) ? inspection : inspection.asStored(), false);
    for (RuleResult& result : results)
        if (result.outcome == Outcome::Fail)
            result.fix = withFix(result, inspection).fix;
    return results;
}

void addCheck(Inspection& inspection, const CheckResult& result, const std::string& entry) {
    std::vector<Mismatch> others;
    std::vector<std::string> invariants;
    for (const RuleResult& one : result.rules) {
        const bool own = isAbout(one, entry);
        if (own) {
            inspection.setChecked("model");
            recordChecked(one, inspection);
        }
        if (one.outcome == Outcome::Fail && own) {
            inspection.mismatches.push_back(withFix(one, inspection));
        } else if (one.outcome == Outcome::Fail) {
            others.push_back(one);
            others.back().fix = fixOfAnother(one);
        } else if (own && one.rule->methods().isInvariant) {
            invariants.push_back(fmt::format("{} {}{}", one.key, one.expected,
                                             one.outcome == Outcome::Unchecked ? " (not checked)" : ""));
        }
    }
    if (inspection.isWrong())
        inspection.action = nextAction(inspection);
    else if (!others.empty())
        inspection.action = others.front().fix;
    else if (!invariants.empty() && inspection.outcome() == ReportOutcome::Clear)
        inspection.action =
            Action::keeping(inspection.asStored().tensor,
                            fmt::format("Nothing to change: it meets the contract. Keep to {}.", listed(invariants)));
    inspection.mismatches.insert(inspection.mismatches.end(), others.begin(), others.end());
}

} // namespace ti
