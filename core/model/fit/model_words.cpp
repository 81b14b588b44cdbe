#include "core/model/fit/model_words.hpp"

#include "core/base/number_text.hpp"
#include "core/meaning/recipes/recipe_words.hpp"

namespace ti {

std::string confidencePercent(double confidence) {
    constexpr double kRounding = 1e-9;
    return fmt::format("{:.0f}%", std::floor(100 * confidence + kRounding));
}

std::string constantsPhrase(const Recipe& recipe) {
    return recipe.isCustom() ? recipe.scaling.description() : recipePhrase(recipe);
}

std::string memberPhrase(const WantedValues& values) {
    const Recipe& recipe = values.recipe;
    if (values.family == Family::Other && !values.stated)
        return "with pixels divided by about " + numberText(averageOf(recipe.scaling.deviation), 2);
    const bool membersDiffer = values.family == Family::Standardized || values.family == Family::Centred;
    const bool isUnusualMember = values.stated && recipe.name != nameOf(values.family);
    if (!membersDiffer && !isUnusualMember)
        return "";
    return (values.stated ? "with " : "most likely with ") + constantsPhrase(recipe);
}

std::string wantedPhrase(const WantedValues& values) {
    if (!values.either.empty())
        return fmt::format("either {} or {}", phraseOf(values.either[0]), phraseOf(values.either[1]));
    const std::string member = memberPhrase(values);
    return fmt::format("{}{}{}", phraseOf(values.family), member.empty() ? "" : ", ", member);
}

} // namespace ti
