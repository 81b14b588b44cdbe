#include "core/rules/tensor_rules.hpp"

#include <algorithm>

namespace ti {

const Rule* TensorRules::find(RuleKey key) const {
    const auto found = std::ranges::find(m_rules, key, &Rule::key);
    return found == m_rules.end() ? nullptr : found->get();
}

bool TensorRules::any(bool RuleMethods::*trait) const {
    return std::ranges::any_of(m_rules, [&](const RulePtr& rule) { return rule->methods().*trait; });
}

void TensorRules::set(RulePtr rule) {
    if (!rule)
        return;
    remove(rule->key());
    const auto place = std::ranges::upper_bound(m_rules, rule->key(), {}, &Rule::key);
    m_rules.insert(place, std::move(rule));
}

void TensorRules::remove(RuleKey key) {
    std::erase_if(m_rules, [&](const RulePtr& rule) { return rule->key() == key; });
}

} // namespace ti
