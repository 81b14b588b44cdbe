#include "core/rules/check.hpp"

#include "core/rules/subject.hpp"

namespace ti {
namespace {

/// The stated rule of this kind, else the implied one, else null.
RulePtr ruleOf(const RuleKind& kind, const TensorRules& rules) {
    const auto stated = std::ranges::find(rules.all(), kind.key, &Rule::key);
    if (stated != rules.all().end())
        return *stated;
    return kind.methods->implied != nullptr ? kind.methods->implied() : nullptr;
}

RuleResult missing(const TensorRules& rules) {
    return {{.key = "missing", .expected = "a tensor named " + rules.name(), .got = "none", .tensor = rules.name()},
            Outcome::Fail};
}

} // namespace

const Entry* entryFor(const Contract& contract, const TensorRules& rules, const Sample& sample) {
    if (rules.name().empty())
        return &sample.main();
    if (contract.tensors.size() == 1 && sample.key())
        return sample.source().find(*sample.key());
    if (contract.tensors.size() == 1 && sample.entries().size() == 1)
        return sample.entries().data();
    return sample.source().find(rules.name());
}

CheckResult check(const Sample& sample, const Contract& contract, ChannelOrder stated, const Control& control) {
    CheckResult result{sample.source().name()};
    std::vector<Subject> subjects;
    for (const TensorRules& rules : contract.tensors) {
        const Entry* entry = entryFor(contract, rules, sample);
        if (entry == nullptr)
            continue;
        subjects.emplace_back(rules, entry->name, sample.tensor(*entry, control.silent()), control.silent());
        if (stated != ChannelOrder::Unknown && entry == &sample.main())
            subjects.back().stateOrder(stated);
    }
    // A file with none of the tensors may simply be damaged, and then that is what to report.
    if (subjects.empty())
        static_cast<void>(sample.tensor(sample.source().choose(), control.silent()));

    Peers peers(subjects);
    std::vector<RuleKind> kinds = ruleKindsFor(UsedIn::Contracts);
    std::ranges::stable_sort(kinds, {}, &RuleKind::stage);
    for (Index done = 0; done < std::ssize(kinds); ++done) {
        control.checkpoint(done, std::ssize(kinds));
        for (Subject& subject : subjects)
            if (const RulePtr rule = ruleOf(kinds[done], subject.rules()))
                subject.run(rule, peers);
    }
    auto next = subjects.begin();
    for (const TensorRules& rules : contract.tensors) {
        if (next != subjects.end() && &next->rules() == &rules)
            (next++)->addTo(result);
        else
            result.rules.push_back(missing(rules));
    }
    return result;
}

} // namespace ti
