#pragma once

#include "core/verdict/coverage.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ti {

class JsonValue;
class Rule;
struct Example;

using RulePtr = std::shared_ptr<const Rule>;

/// In the order of rules.def.
enum class RuleKey : std::uint8_t {
#define TI_RULE(name, ...) name,
#include "core/verdict/rules.def"
#undef TI_RULE
};

/// Every tensor goes through one stage before any goes through the next, so a rule can rely on those before it.
enum class RuleStage : std::uint8_t { Sizes, Axes, Storage, Masks, Elements, Recipe, Derived };
enum class UsedIn : std::uint8_t { Contracts, Expectations, Both };

/// What each rule's source file defines. Both parsers reject a value that the rule cannot have.
struct RuleMethods {
    std::string_view hint;   ///< The placeholder text in the contract editor.
    std::string_view schema; ///< JSON Schema for its value in a contract.
    /// Parses the text after `--expect KEY=` or from the contract editor.
    RulePtr (&fromText)(std::string_view);
    /// Absent if the JSON value is simply that text as a string. Returns null for a value that requires nothing.
    RulePtr (*fromJson)(const JsonValue&) = nullptr;
    /// The rule that is checked if a contract does not state one.
    RulePtr (*implied)() = nullptr;
    /// Learns the rule from a good example; null if the example shows none.
    RulePtr (*learn)(const Example&) = nullptr;
    /// Another rule that must be present, because this one only qualifies it.
    std::optional<RuleKey> needs;
    bool diagnoses = false;  ///< The rule needs an inspection, whose scan the other rules then reuse.
    bool marksIds = false;   ///< The tensor holds ids, boxes or a mask, whose mean and std are of no use.
    bool isInvariant = true; ///< The rule is listed in the advice for a tensor that meets its contract.
};

/// One row of rules.def.
struct RuleKind {
    RuleKey key;
    std::string_view name;
    RuleStage stage;
    UsedIn usedIn;
    const RuleMethods* methods;
};

[[nodiscard]] std::span<const RuleKind> allRuleKinds();
/// The rules that are allowed in a contract, or in an expectation.
[[nodiscard]] std::vector<RuleKind> ruleKindsFor(UsedIn use);
[[nodiscard]] std::vector<std::string> ruleNamesFor(UsedIn use);
[[nodiscard]] const RuleKind& kindOf(RuleKey key);
[[nodiscard]] inline std::string_view nameOf(RuleKey key) {
    return kindOf(key).name;
}

/// `Check` starts with the rules, in the same order.
[[nodiscard]] constexpr Check checkOf(RuleKey key) {
    return static_cast<Check>(key);
}
/// Nothing for a check that is not a rule.
[[nodiscard]] constexpr std::optional<RuleKey> ruleKeyOf(Check check) {
    return check < Check::Missing ? std::optional(static_cast<RuleKey>(check)) : std::nullopt;
}

namespace rules {
#define TI_RULE(name, ...) extern const RuleMethods k##name;
#include "core/verdict/rules.def"
#undef TI_RULE
} // namespace rules

} // namespace ti
