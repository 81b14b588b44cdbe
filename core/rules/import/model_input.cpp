#include "core/rules/import/model_input.hpp"

#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/recipe_rule.hpp"
#include "core/rules/keys/shape_rule.hpp"

namespace ti {

TensorRules ModelInput::rules() const {
    TensorRules rules(name);
    std::vector<std::string> names;
    std::vector<SizeRange> shape;
    for (const InputAxis& axis : axes) {
        names.push_back(axis.name);
        shape.push_back(axis.sizes);
    }
    if (!axes.empty()) {
        rules.set(std::make_shared<AxesRule>(names));
        rules.set(std::make_shared<ShapeRule>(shape));
    }
    if (!longSide.isFree())
        rules.set(parseRule(RuleKey::LongSide, longSide.text()));
    if (dtype)
        rules.set(parseRule(RuleKey::DType, nameOf(*dtype)));
    if (recipe)
        rules.set(std::make_shared<RecipeRule>(*recipe));
    if (order)
        rules.set(parseRule(RuleKey::Order, nameOf(*order)));
    if (classes)
        rules.set(parseRule(RuleKey::Classes, std::to_string(*classes)));
    return rules;
}

std::vector<InputAxis> batchOfImages(Index channels, SizeRange height, SizeRange width) {
    return {{"batch", {}}, {"channel", SizeRange::exactly(channels)}, {"height", height}, {"width", width}};
}

} // namespace ti
