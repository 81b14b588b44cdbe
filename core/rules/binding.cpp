#include "core/rules/binding.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace ti {
namespace {

const Entry* entryByName(const Contract& contract, const TensorRules& rules, const Sample& sample) {
    if (rules.name().empty())
        return &sample.main();
    if (contract.tensors.size() == 1 && sample.key())
        return sample.source().find(*sample.key());
    if (contract.tensors.size() == 1 && sample.entries().size() == 1)
        return sample.entries().data();
    return sample.source().find(rules.name());
}

std::optional<ListPlace> placeUnder(const std::string& pattern, const Entry& entry) {
    for (ListPlace& place : listPlacesOf(entry.name))
        if (place.pattern == pattern)
            return std::move(place);
    return std::nullopt;
}

/// Maps the pattern of each list, such as "images.*", to its index in the contract.
using Patterns = std::unordered_map<std::string, std::size_t>;

void bindMembers(std::vector<Binding>& bindings, const Patterns& patterns, const Sample& sample) {
    std::unordered_map<const Entry*, std::size_t> named;
    for (std::size_t at = 0; at < bindings.size(); ++at)
        for (const BoundEntry& bound : bindings[at].entries)
            named.try_emplace(bound.entry, at);
    for (const Entry& entry : sample.entries()) {
        for (const ListPlace& place : listPlacesOf(entry.name)) {
            const auto pattern = patterns.find(place.pattern);
            if (pattern == patterns.end())
                continue;
            if (const auto exact = named.find(&entry); exact != named.end())
                bindings[exact->second].entries.front().place = place;
            else
                bindings[pattern->second].entries.push_back({&entry, place});
        }
    }
    for (Binding& binding : bindings)
        if (binding.entries.size() > 1)
            std::ranges::sort(binding.entries, {}, [](const BoundEntry& bound) { return bound.place->member; });
}

/// If one pattern finds member N of a list, then the other patterns over that list must find a member N too.
void listMissingMembers(std::vector<Binding>& bindings, const Patterns& patterns, const Sample& sample) {
    std::map<std::string, std::set<Index>> lists;
    for (const Binding& binding : bindings)
        for (const BoundEntry& bound : binding.entries)
            if (bound.place)
                lists[listOf(bound.place->pattern)].insert(bound.place->member);
    for (const auto& [pattern, at] : patterns) {
        const std::set<Index>& members = lists[listOf(pattern)];
        std::vector<std::string>& missing = bindings[at].missing;
        for (const Index member : members)
            if (std::string name = memberName(pattern, member); sample.source().find(name) == nullptr)
                missing.push_back(std::move(name));
        if (missing.size() == members.size())
            missing = {pattern};
    }
}

} // namespace

std::vector<Binding> bindingsOf(const Contract& contract, const Sample& sample) {
    std::vector<Binding> bindings(contract.tensors.size());
    Patterns patterns;
    for (std::size_t at = 0; at < bindings.size(); ++at) {
        const TensorRules& rules = contract.tensors[at];
        if (const Entry* entry = entryByName(contract, rules, sample))
            bindings[at].entries.push_back({entry, placeUnder(rules.name(), *entry)});
        else if (rules.isPattern())
            patterns.emplace(rules.name(), at);
        else if (sample.source().find(rules.name() + ".0") != nullptr) // A list where one tensor was expected.
            patterns.emplace(rules.name() + ".*", at);
        else
            bindings[at].missing.push_back(rules.name());
    }
    if (!patterns.empty()) {
        bindMembers(bindings, patterns, sample);
        listMissingMembers(bindings, patterns, sample);
    }
    return bindings;
}

const Entry* entryFor(const Contract& contract, const TensorRules& rules, const Sample& sample) {
    const Entry* entry = entryByName(contract, rules, sample);
    if (entry != nullptr || !rules.isPattern())
        return entry;
    const Entry& main = sample.main();
    const bool isMember =
        placeUnder(rules.name(), main) && std::ranges::count(contract.tensors, main.name, &TensorRules::name) == 0;
    return isMember ? &main : nullptr;
}

} // namespace ti
