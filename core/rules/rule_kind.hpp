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

/// What the file of a rule defines. Both readers reject a value that the rule cannot have.
struct RuleMethods {
    std::string_view hint;   ///< For an empty field of the form.
    std::string_view schema; ///< JSON Schema for its value in a contract.
    /// As typed after `--expect KEY=` or in the form.
    RulePtr (&fromText)(std::string_view);
    /// Absent if the value is simply that text in quotes. It gives null for a value that asks nothing.
    RulePtr (*fromJson)(const JsonValue&) = nullptr;
    /// What is checked in a contract that is silent on it.
    RulePtr (*implied)() = nullptr;
    /// The rule that a good example meets; null if it shows none.
    RulePtr (*learn)(const Example&) = nullptr;
    /// The rule that this one only qualifies.
    std::optional<RuleKey> needs;
    bool diagnoses = false;  ///< It asks for the inspection, whose scan then serves the other rules too.
    bool marksIds = false;   ///< The tensor holds ids or marks, whose mean and std are of no use.
    bool isInvariant = true; ///< Worth naming among what a tensor that meets its contract has to keep to.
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
/// Those that may stand in a contract, or in an expectation.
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
/// Nothing for a check that is no rule.
[[nodiscard]] constexpr std::optional<RuleKey> ruleKeyOf(Check check) {
    return check < Check::Missing ? std::optional(static_cast<RuleKey>(check)) : std::nullopt;
}

namespace rules {
#define TI_RULE(name, ...) extern const RuleMethods k##name;
#include "core/verdict/rules.def"
#undef TI_RULE
} // namespace rules

} // namespace ti
