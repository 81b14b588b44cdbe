#include "core/rules/rule_kind.hpp"

#include <array>

namespace ti {
namespace {

constexpr std::array kRules{
#define TI_RULE(name, key, stage, usedIn)                                                                              \
    RuleKind{RuleKey::name, key, RuleStage::stage, UsedIn::usedIn, &rules::k##name},
#include "core/verdict/rules.def"
#undef TI_RULE
};

} // namespace

std::span<const RuleKind> allRuleKinds() {
    return kRules;
}

std::vector<RuleKind> ruleKindsFor(UsedIn use) {
    std::vector<RuleKind> kinds;
    for (const RuleKind& kind : kRules)
        if (kind.usedIn == use || kind.usedIn == UsedIn::Both)
            kinds.push_back(kind);
    return kinds;
}

std::vector<std::string> ruleNamesFor(UsedIn use) {
    std::vector<std::string> names;
    for (const RuleKind& kind : ruleKindsFor(use))
        names.emplace_back(kind.name);
    return names;
}

const RuleKind& kindOf(RuleKey key) {
    return kRules[static_cast<std::size_t>(key)];
}

} // namespace ti
