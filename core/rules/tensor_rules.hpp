#pragma once

#include "core/rules/rule.hpp"

namespace ti {

/// The rules for one tensor: at most one for each key, in the order of rules.def.
class TensorRules {
public:
    /// With no name, the rules are for a file's default entry.
    explicit TensorRules(std::string name = {}) : m_name(std::move(name)) {}

    [[nodiscard]] const std::string& name() const { return m_name; }
    /// Whether the name has a star, which stands for any member of a list.
    [[nodiscard]] bool isPattern() const { return m_name.find('*') != std::string::npos; }
    [[nodiscard]] const std::vector<RulePtr>& all() const { return m_rules; }
    /// These two give null if there is no such rule.
    [[nodiscard]] const Rule* find(RuleKey key) const;
    template <class Type>
    [[nodiscard]] const Type* find() const {
        return dynamic_cast<const Type*>(find(Type::kKey));
    }
    /// Whether any rule's kind has this trait.
    [[nodiscard]] bool any(bool RuleMethods::*trait) const;

    /// Replaces any rule with the same key. A null rule is ignored.
    void set(RulePtr rule);
    void remove(RuleKey key);

private:
    std::string m_name;
    std::vector<RulePtr> m_rules;
};

} // namespace ti
