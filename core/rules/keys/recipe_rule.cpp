#include "core/rules/keys/recipe_rule.hpp"

#include "core/base/text.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/subject.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr std::string_view kAnyUnlisted = "custom";

/// The first item that sits on the grid of another listed recipe, and not on this one's.
std::optional<Mismatch> findOtherGrid(const Inspection& inspection, const Recipe& recipe) {
    // Enough to show most of a photo's levels.
    constexpr Index kSampledPixels = 512;
    for (Index item = 0; item < inspection.restorations.itemsSet(); ++item) {
        const auto& found = inspection.restorations.of(item).values;
        // An unlisted grid is what brightness jitter leaves, so it proves no other recipe.
        if (!found || found->recipe.isCustom() || found->stored == recipe.scaling)
            continue;
        const ValueSample sample =
            ValueSample::of(inspection.view.item(item), inspection.statistics.item(item), kSampledPixels);
        if (sample.distinct() < kFewValues || !sitsOnGrid(sample, found->stored) || sitsOnGrid(sample, recipe.scaling))
            continue;
        const std::string where = inspection.view.items() > 1 ? fmt::format("; first in item {}", item) : "";
        return Mismatch{.got = found->recipe.name, .note = "it should be " + recipe.scaling.description() + where};
    }
    return std::nullopt;
}

/// A value further outside the recipe's range than any filter overshoots.
std::optional<Mismatch> findImpossibleValue(Subject& subject, const Scaling& scaling) {
    const Inspection& inspection = subject.inspection();
    const std::vector<Moments>& channels = inspection.statistics.channels;
    // Alpha has no constants of its own.
    for (Index c = 0; c < (channels.size() == 4 ? 3 : std::ssize(channels)); ++c) {
        const bool low = scaling.level(c, channels[c].min) < -kOvershoot;
        if (!low && !(scaling.level(c, channels[c].max) > kWhite + kOvershoot))
            continue;
        const double extreme = low ? channels[c].min : channels[c].max;
        const auto isExtreme = [&](double value) { return value == extreme; };
        const std::optional<Shape> index = findFirst(subject.real(), 0, isExtreme, subject.control());
        return Mismatch{.got = numberText(extreme, 4) + (index ? " at " + indexText(*index) : ""),
                        .note = fmt::format("it gives {} to {} in that channel", numberText(scaling.value(c, 0), 4),
                                            numberText(scaling.value(c, kWhite), 4)),
                        .index = index};
    }
    return std::nullopt;
}

/// Evidence that the values were made otherwise. Dark and augmented pictures give none.
std::optional<Mismatch> findDisproof(Subject& subject, const Recipe& recipe) {
    const Inspection& inspection = subject.inspection();
    if (const Finding* harm = inspection.harmTo({Harm::Bytes, Harm::Values}); harm != nullptr && harm->isFault())
        return Mismatch{.got = std::string(nameOf(harm->id)), .note = harm->title};
    if (std::optional<Mismatch> other = findOtherGrid(inspection, recipe))
        return other;
    return findImpossibleValue(subject, recipe.scaling);
}

std::string nameOfFit(const std::optional<RecipeFit>& fit) {
    if (!fit)
        return "none";
    return fit->recipe().name + (fit->hypothesis.isHealthy() ? "" : " applied wrongly");
}

/// Anything but the report's finding this very recipe.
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

    void check(Subject& subject) const override {
        const auto& fit = subject.inspection().recipe();
        subject.judge(fit && fit->hypothesis.isHealthy() && fit->recipe().isCustom(),
                      {.expected = text(), .got = nameOfFit(fit)});
    }
};

RulePtr recipeFromText(std::string_view text) {
    if (lowered(text) == kAnyUnlisted)
        return std::make_shared<UnlistedRecipeRule>();
    const std::vector<std::string> parts = split(text, "/");
    return std::make_shared<RecipeRule>(parts.size() == 2 ? recipeWith(parseScaling(parts[0], parts[1]))
                                                          : recipeNamed(text));
}

RulePtr recipeFromJson(const JsonValue& value) {
    if (value.isText())
        return std::make_shared<RecipeRule>(recipeNamed(value.text()));
    if (value.isObject())
        value.requireKnownKeys({"mean", "std"});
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
    const bool shows = example.holdsPictures() && !example.holdsIds() && fit && fit->confidence > kLeastConfidence;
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

void RecipeRule::inform(Choices& choices, Goal& goal) const {
    goal.recipe = m_recipe;
    if (!choices.recipe && !isListed())
        choices.recipe = m_recipe.scaling;
}

void RecipeRule::check(Subject& subject) const {
    const std::string expected = isListed() ? m_recipe.name : m_recipe.scaling.description();
    if (!subject.hasSoundValues())
        return subject.skip(expected, subject.whyValuesAreInDoubt());
    const std::optional<Mismatch> failure =
        subject.demandsProof() ? findLackOfProof(subject.inspection(), m_recipe) : findDisproof(subject, m_recipe);
    Mismatch result = failure.value_or(Mismatch{.got = "values that it can give"});
    result.expected = expected;
    subject.setTrust(Aspect::Recipe, subject.judge(!failure, result));
}

std::optional<Action> RecipeRule::fix(const Inspection& inspection, const Mismatch& mismatch) const {
    Plan plan(inspection);
    plan.restandardize(m_recipe, fmt::format("apply {}, which is {}", m_recipe.name, m_recipe.scaling.description()));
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

const RuleMethods rules::kRecipe{.hint = "imagenet, or mean / std as 0.5,0.4,0.3 / 0.2",
                                 .schema = R"({"description": "A recipe's name, or mean and std in 0..255 units.",
                  "anyOf": [
                      {"type": "string", "examples": ["imagenet", "clip", "unit", "symmetric", "pixels"]},
                      {"type": "object", "required": ["mean", "std"], "additionalProperties": false,
                       "patternProperties": {"^(mean|std)$": {"type": ["number", "array"], "items": {"type": "number"},
                                                              "minItems": 1, "maxItems": 3}}}]})",
                                 .fromText = recipeFromText,
                                 .fromJson = recipeFromJson,
                                 .learn = learnRecipe,
                                 .diagnoses = true};

} // namespace ti
