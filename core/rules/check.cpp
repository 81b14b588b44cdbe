#include "core/rules/check.hpp"

#include "core/rules/broken_rule.hpp"
#include "core/rules/list_results.hpp"

namespace ti {
namespace {

/// The stated rule of this kind, else the implied one, else null.
RulePtr ruleOf(const RuleKind& kind, const TensorRules& rules) {
    const auto stated = std::ranges::find(rules.all(), kind.key, &Rule::key);
    if (stated != rules.all().end())
        return *stated;
    return kind.methods->implied != nullptr ? kind.methods->implied() : nullptr;
}

Finding missingTensor(const std::string& name, const TensorRules& rules) {
    return brokenRule({.expected = "a tensor named " + name, .got = "none", .nameInContract = rules.name()}, name,
                      EvidenceSource::Contract);
}

void runRules(std::span<CheckedTensor> subjects, std::vector<std::span<CheckedTensor>> groups, const Control& control) {
    // Plain tensors run before lists, so that an axis size that they set applies to every member of a list.
    std::erase_if(groups, [](std::span<CheckedTensor> group) { return group.empty(); });
    std::ranges::stable_partition(groups, [](std::span<CheckedTensor> group) { return !group.front().place(); });
    SiblingTensors siblings(subjects);
    std::vector<RuleKind> kinds = ruleKindsFor(UsedIn::Contracts);
    std::ranges::stable_sort(kinds, {}, &RuleKind::stage);
    for (Index done = 0; done < std::ssize(kinds); ++done) {
        control.checkpoint(done, std::ssize(kinds));
        for (const std::span<CheckedTensor> group : groups)
            if (const RulePtr rule = ruleOf(kinds[done], group.front().rules()))
                CheckedTensor::run(group, rule, siblings);
    }
}

} // namespace

CheckResult check(const Sample& sample, const Contract& contract, ChannelOrder stated, const Control& control) {
    const std::vector<Binding> bindings = bindingsOf(contract, sample);
    std::vector<CheckedTensor> subjects;
    for (std::size_t at = 0; at < bindings.size(); ++at) {
        const auto isMain = [&](const BoundEntry& bound) { return bound.entry == &sample.main(); };
        const bool isStated = stated != ChannelOrder::Unknown && std::ranges::any_of(bindings[at].entries, isMain);
        for (const auto& [entry, place] : bindings[at].entries) {
            subjects.emplace_back(contract.tensors[at], entry->name, place, sample.tensor(*entry, control.silent()),
                                  control.silent());
            if (isStated)
                subjects.back().stateOrder(stated);
        }
    }
    // A file with none of the tensors may simply be damaged. Reading an entry reports that instead.
    if (subjects.empty())
        static_cast<void>(sample.tensor(sample.source().choose(), control.silent()));

    std::vector<std::span<CheckedTensor>> groups;
    for (std::span<CheckedTensor> rest = subjects; const Binding& binding : bindings) {
        groups.push_back(rest.first(binding.entries.size()));
        rest = rest.subspan(binding.entries.size());
    }
    runRules(subjects, groups, control);

    CheckResult result{sample.source().name()};
    for (std::size_t at = 0; at < bindings.size(); ++at) {
        const std::size_t firstStats = result.stats.size();
        addResults(result, groups[at]);
        const bool holdsMain = std::ranges::count(bindings[at].entries, &sample.main(), &BoundEntry::entry) > 0;
        if (holdsMain && firstStats < result.stats.size())
            result.stats[firstStats].isMain = true;
        for (const std::string& name : bindings[at].missing)
            result.findings.push_back(missingTensor(name, contract.tensors[at]));
    }
    return result;
}

} // namespace ti
