#include "core/rules/keys/recipe_rule.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/family_rule.hpp"
#include "core/rules/keys/recipe_evidence.hpp"
#include "core/rules/keys/span_rule.hpp"
#include "core/rules/learn/example.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr std::string_view kAnyUnlisted = "custom";

std::string nameOfFit(const std::optional<RecipeFit>& fit) {
    if (!fit)
        return "none";
    return fit->recipe().name + (fit->hypothesis.isHealthy() ? "" : " applied wrongly");
}

/// A mismatch unless the inspection has found exactly this recipe.
std::optional<Mismatch> findLackOfProof(const Inspection& inspection, const Recipe& recipe) {
    const auto& fit = inspection.recipe();
    if (!fit || !fit->hypothesis.isHealthy())
        return Mismatch{.got = nameOfFit(fit)};
    const Recipe& found = fit->recipe();
    const bool same = recipe.isCustom() ? found.scaling.distanceTo(recipe.scaling) < kSameConstants
                                        : found.name == recipe.name || fit->rival == recipe.name;
    return same ? std::nullopt : std::optional(Mismatch{.got = found.name});
}

/// `--expect recipe=custom`: any constants that are not listed.
class UnlistedRecipeRule : public Rule {
public:
    UnlistedRecipeRule() : Rule(RuleKey::Recipe) {}

    [[nodiscard]] std::string text() const override { return std::string(kAnyUnlisted); }

    void check(CheckedTensor& subject) const override {
        const auto& fit = subject.inspection().recipe();
        subject.judge(fit && fit->hypothesis.isHealthy() && fit->recipe().isCustom(),
                      {.expected = text(), .got = nameOfFit(fit)});
    }
};

RulePtr recipeFromText(std::string_view text) {
    if (lowered(text) == kAnyUnlisted)
        return std::make_shared<UnlistedRecipeRule>();
    if (text.starts_with(FamilyRule::kAny))
        return std::make_shared<FamilyRule>(commonestOf(parseFamily(text.substr(FamilyRule::kAny.size()))));
    if (const std::size_t between = text.find(SpanRule::kBetween); between != std::string_view::npos)
        return std::make_shared<SpanRule>(
            parseNumber(trimmed(text.substr(0, between))).value_or(kNaN),
            parseNumber(trimmed(text.substr(between + SpanRule::kBetween.size()))).value_or(kNaN));
    const std::vector<std::string> parts = split(text, "/");
    return std::make_shared<RecipeRule>(parts.size() == 2 ? recipeWith(parseScaling(parts[0], parts[1]))
                                                          : recipeNamed(text));
}

RulePtr recipeFromJson(const JsonValue& value) {
    if (value.isText())
        return std::make_shared<RecipeRule>(recipeNamed(value.text()));
    if (value.has("family")) {
        value.requireKnownKeys({"family"});
        return std::make_shared<FamilyRule>(commonestOf(parseFamily(value.at("family").text())));
    }
    if (value.has("min") && value.has("max")) {
        value.requireKnownKeys({"min", "max"});
        return std::make_shared<SpanRule>(value.at("min").number(), value.at("max").number());
    }
    if (value.isObject())
        value.requireKnownKeys({"mean", "std", "family", "min", "max"});
    value.require(value.has("mean") && value.has("std"), "a recipe's name, or both mean and std");
    const auto numbersAt = [&](const std::string& key) {
        std::vector<double> numbers;
        for (const JsonValue& item : value.at(key).itemsOrNumber())
            numbers.push_back(item.number());
        return numbers;
    };
    return std::make_shared<RecipeRule>(recipeWith(Scaling::of(numbersAt("mean"), numbersAt("std"))));
}

RulePtr learnRecipe(const Example& example) {
    // More likely than not.
    constexpr double kLeastConfidence = 0.5;
    const auto& fit = example.inspection.recipe();
    const bool shows = example.holdsImages() && !example.holdsIds() && fit && fit->confidence > kLeastConfidence;
    return shows ? std::make_shared<RecipeRule>(fit->recipe()) : nullptr;
}

} // namespace

std::string RecipeRule::text() const {
    if (isListed())
        return m_recipe.name;
    return numbersText(m_recipe.scaling.mean, 9) + " / " + numbersText(m_recipe.scaling.deviation, 9);
}

std::string RecipeRule::json() const {
    if (isListed())
        return Rule::json();
    return fmt::format(R"({{"mean":{},"std":{}}})", jsonNumbers(m_recipe.scaling.mean),
                       jsonNumbers(m_recipe.scaling.deviation));
}

void RecipeRule::addHints(Choices& choices, Goal& goal) const {
    goal.recipe = m_recipe;
    goal.anyOfFamily = false;
    if (!choices.recipe && !isListed())
        choices.recipe = m_recipe.scaling;
}

void RecipeRule::checkList(std::span<CheckedTensor> members) const {
    const std::string expected = isListed() ? m_recipe.name : m_recipe.scaling.description();
    std::vector<CheckedTensor*> undecided;
    for (CheckedTensor& member : members) {
        if (!member.hasTrustedValues())
            member.skip(expected, member.whyValuesAreInDoubt());
        else if (member.demandsProof())
            RecipeEvidence{findLackOfProof(member.inspection(), m_recipe)}.recordFor(member, expected);
        else if (const std::optional<RecipeEvidence> own = checkEachItem(member, m_recipe))
            own->recordFor(member, expected);
        else
            undecided.push_back(&member);
    }
    if (undecided.empty())
        return;
    const RecipeEvidence together = checkPooled(undecided, m_recipe);
    together.recordFor(*undecided.front(), expected);
    undecided.front()->attributeToList();
    for (CheckedTensor* member : undecided)
        member->setTrust(Aspect::Recipe, !together.disproof);
}

std::optional<Action> RecipeRule::fix(const Inspection& inspection, const Mismatch& mismatch) const {
    // If the tensor already has this recipe, then it was applied wrongly, perhaps only to some items.
    if (const auto& fit = inspection.recipe();
        fit && fit->recipe().scaling.distanceTo(m_recipe.scaling) < kSameConstants) {
        if (const Finding* mixed = inspection.find(FindingId::MixedRecipes))
            return mixed->fix;
        if (const Finding* cause = inspection.harmTo({Harm::Bytes, Harm::Values}))
            return cause->fix;
        if (fit->hypothesis.isHealthy())
            return std::nullopt;
    }
    Plan plan(inspection);
    plan.restandardize(m_recipe,
                       fmt::format("apply {} ({})", isListed() ? recipePhrase(m_recipe) : "the stated constants",
                                   m_recipe.scaling.description()));
    return plan.actionToMatch(mismatch);
}

bool RecipeRule::agreesWith(const Rule* next) const {
    const auto* other = dynamic_cast<const RecipeRule*>(next);
    return other != nullptr && other->m_recipe.name == m_recipe.name &&
           m_recipe.scaling.sharesStepWith(other->m_recipe.scaling);
}

std::string RecipeRule::caveat(const std::string& tensor) const {
    if (!m_recipe.isCustom())
        return "";
    return fmt::format("The mean of '{}' is estimated from its extremes; put in the true one if you know it.", tensor);
}

const RuleMethods rules::kRecipe{
    .hint = "imagenet, or mean / std as 0.5,0.4,0.3 / 0.2",
    .schema =
        R"({"description": "A recipe's name, mean and std in 0..255 units, a family, or a span.",
                  "anyOf": [
                      {"type": "string", "examples": ["imagenet", "clip", "unit", "symmetric", "pixels"]},
                      {"type": "object", "required": ["family"], "additionalProperties": false,
                       "properties": {"family": {"enum": ["pixels", "centred", "unit", "symmetric", "standardized"]}}},
                      {"type": "object", "required": ["min", "max"], "additionalProperties": false,
                       "patternProperties": {"^(min|max)$": {"type": "number"}}},
                      {"type": "object", "required": ["mean", "std"], "additionalProperties": false,
                       "patternProperties": {"^(mean|std)$": {"type": ["number", "array"], "items": {"type": "number"},
                                                              "minItems": 1, "maxItems": 3}}}]})",
    .fromText = recipeFromText,
    .fromJson = recipeFromJson,
    .learn = learnRecipe,
    .diagnoses = true};

} // namespace ti
