#include "core/rules/import/model_input.hpp"

#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/recipe_rule.hpp"
#include "core/rules/keys/shape_rule.hpp"

namespace ti {

TensorRules ModelInput::rules() const {
    const auto fixed = [](Index size) { return size > 0 ? SizeRange{size, size} : SizeRange{}; };
    TensorRules rules(name);
    rules.set(std::make_shared<AxesRule>(std::vector<std::string>{"batch", "channel", "height", "width"}));
    rules.set(std::make_shared<ShapeRule>(std::vector{SizeRange{}, fixed(channels), fixed(height), fixed(width)}));
    if (dtype)
        rules.set(parseRule(RuleKey::DType, nameOf(*dtype)));
    if (recipe)
        rules.set(std::make_shared<RecipeRule>(*recipe));
    if (order)
        rules.set(parseRule(RuleKey::Order, nameOf(*order)));
    return rules;
}

} // namespace ti
