#pragma once

#include "core/rules/rule_kind.hpp"

namespace ti {

class CheckedTensor;
class TensorIndex;
class TensorRules;
struct Action;
struct Choices;
struct Goal;
struct CheckScope;
struct Inspection;
struct Mismatch;

/// One requirement on a tensor, from a contract or from `--expect`. Immutable.
class Rule {
public:
    explicit Rule(RuleKey key) : m_key(key) {}
    Rule(const Rule&) = delete;
    Rule& operator=(const Rule&) = delete;
    virtual ~Rule() = default;

    [[nodiscard]] RuleKey key() const { return m_key; }
    [[nodiscard]] const RuleMethods& methods() const { return *kindOf(m_key).methods; }

    /// The rule's value as text, which `fromText` can parse.
    [[nodiscard]] virtual std::string text() const = 0;
    /// Its value in a contract file.
    [[nodiscard]] virtual std::string json() const;
    /// Called once the whole contract is read. Rejects a rule that contradicts it, and may return a replacement rule.
    [[nodiscard]] virtual RulePtr resolvedIn(const TensorRules& own, const TensorIndex& tensors) const;

    /// Tells an inspection what the rule implies, before it begins.
    virtual void addHints(Choices& choices, Goal& goal) const;
    /// Adds what this rule's check needs to know besides the recipe.
    virtual void extendCheckScope(CheckScope& /*checkScope*/) const {}
    virtual void check(CheckedTensor& subject) const = 0;
    /// Checks all the entries that one tensor of a contract refers to. By default each is checked alone.
    virtual void checkList(std::span<CheckedTensor> members) const;
    /// Nothing if the change has to be made where the tensor is made. A rule whose fix needs more than the inspection
    /// passes that fix to `judge` instead.
    [[nodiscard]] virtual std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const;

    /// For learning: whether another example shows the same rule.
    [[nodiscard]] virtual bool agreesWith(const Rule* next) const;
    /// A note for the user once the rule has been learnt; empty if there is none.
    [[nodiscard]] virtual std::string caveat(const std::string& tensor) const;

private:
    RuleKey m_key;
};

/// A rule that checks the members of a list together, like the items of a batch. A plain tensor is a list of one.
class PoolingRule : public Rule {
public:
    using Rule::Rule;

    void check(CheckedTensor& subject) const final;
    void checkList(std::span<CheckedTensor> members) const override = 0;
};

[[nodiscard]] inline RulePtr parseRule(RuleKey key, std::string_view text) {
    return kindOf(key).methods->fromText(text);
}

} // namespace ti
