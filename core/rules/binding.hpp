#pragma once

#include "core/meaning/sample/list_names.hpp"
#include "core/meaning/sample/sample.hpp"
#include "core/rules/contract.hpp"

namespace ti {

/// An entry of the sample that a tensor of the contract refers to.
struct BoundEntry {
    const Entry* entry;
    /// Its place in a list that the contract has a pattern for, even if the entry has rules under its own name.
    std::optional<ListPlace> place;
};

/// The entries that one tensor of a contract refers to in a sample.
struct Binding {
    std::vector<BoundEntry> entries; ///< A list's members are in their order.
    std::vector<std::string> missing;
};

/// One for each of the contract's tensors. An exact name wins over a pattern, in the contract as in the sample.
[[nodiscard]] std::vector<Binding> bindingsOf(const Contract& contract, const Sample& sample);

/// The entry that a contract's tensor refers to. A contract with one tensor matches the entry that the sample's key
/// names, or a file's only entry. An unnamed tensor matches the main entry. A list's pattern gives the main entry if
/// that is a member of the list, and otherwise null.
[[nodiscard]] const Entry* entryFor(const Contract& contract, const TensorRules& rules, const Sample& sample);

/// The part of a pattern before its star, which all patterns over one list share.
[[nodiscard]] inline std::string listOf(const std::string& pattern) {
    return pattern.substr(0, pattern.find('*'));
}

} // namespace ti
