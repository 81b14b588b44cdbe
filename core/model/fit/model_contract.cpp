#include "core/model/fit/model_contract.hpp"

#include "core/model/fit/model_words.hpp"
#include "core/rules/import/model_input.hpp"
#include "core/rules/keys/family_rule.hpp"
#include "core/rules/keys/shape_rule.hpp"

namespace ti {
namespace {

TensorRules declaredRules(const InputForm& form) {
    ModelInput input{.dtype = form.dtype};
    const Axes axes = Axes::of(form.layout, form.shape);
    input.axes.resize(form.shape.size());
    for (const auto& [role, name] : {std::pair{AxisRole::Batch, "batch"},
                                     {AxisRole::Channel, "channel"},
                                     {AxisRole::Height, "height"},
                                     {AxisRole::Width, "width"}}) {
        const Index size = form.sizeOf(role);
        if (const int axis = axes.find(role); axis >= 0)
            input.axes[axis] = {name, size == InputForm::kAnySize ? SizeRange{} : SizeRange::exactly(size)};
    }
    return input.rules();
}

} // namespace

std::vector<RulePtr> formRulesOf(const Model& model) {
    TensorRules rules = model.input ? declaredRules(*model.input) : model.config.value_or(TensorRules());
    rules.remove(RuleKey::Recipe);
    rules.remove(RuleKey::Order);
    return rules.all();
}

InputForm likeliestFormOf(const Model& model) {
    if (model.input)
        return *model.input;
    InputForm form{
        .shape = {InputForm::kAnySize, model.channels.value_or(3), InputForm::kAnySize, InputForm::kAnySize}};
    const auto* stated = model.config ? model.config->find<ShapeRule>() : nullptr;
    if (stated == nullptr || stated->sizes().size() != form.shape.size())
        return form;
    // A timm config gives a range from the training size to the test size, so the lower end is used.
    for (std::size_t axis = 1; axis < form.shape.size(); ++axis)
        if (const SizeRange& size = stated->sizes()[axis]; size.least > 0)
            form.shape[axis] = size.least;
    return form;
}

RulePtr valuesRuleOf(const Model& model) {
    if (!model.values.isKnown())
        return nullptr;
    if (model.values.stated)
        return std::make_shared<RecipeRule>(model.values.recipe);
    return std::make_shared<FamilyRule>(model.values.recipe);
}

RulePtr orderRuleOf(const Model& model) {
    return model.order.value == ChannelOrder::Unknown ? nullptr : parseRule(RuleKey::Order, nameOf(model.order.value));
}

Contract contractOf(const Model& model) {
    TensorRules rules;
    for (const RulePtr& rule : formRulesOf(model))
        rules.set(rule);
    std::vector<std::string> notes;
    if (rules.all().empty())
        notes.emplace_back("No shape or dtype is set, since bare weights declare none.");
    if (model.values.isAnyScale)
        notes.emplace_back("No recipe is set, since the model takes any scale.");
    else if (!model.values.isKnown())
        notes.emplace_back("No recipe is set, since the model does not show one.");
    else if (model.values.confidence < kSureOfModel || (!model.values.stated && model.values.family == Family::Other))
        notes.push_back(fmt::format("No recipe is set. The model was likely trained on {} ({} sure).",
                                    phraseOf(model.values.family), confidencePercent(model.values.confidence)));
    else if (model.hidesForward())
        rules.set(std::make_shared<FamilyRule>(model.values.recipe, true));
    else
        rules.set(valuesRuleOf(model));
    if (model.hidesForward() && rules.find(RuleKey::Recipe) != nullptr)
        notes.emplace_back("The recipe is what the first layer expects. If the model's forward normalizes its input, "
                           "that recipe is not the one to feed it.");
    if (model.order.isSure())
        rules.set(orderRuleOf(model));
    else if (model.order.value != ChannelOrder::Unknown)
        notes.push_back(fmt::format("No order is set. The model likely takes {} ({} sure).", titleOf(model.order.value),
                                    confidencePercent(model.order.confidence)));
    else if (model.channels != 1)
        notes.emplace_back("No order is set, since the model does not show one.");
    return {{rules}, notes};
}

} // namespace ti
