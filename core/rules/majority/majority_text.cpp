#include "core/rules/majority/majority_text.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/meaning/recipes/recipe_words.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// "(3, any, any)".
std::string usualShapeText(const UsualShape& usual) {
    std::vector<std::string> sizes;
    for (const std::optional<Index>& size : usual.sizes)
        sizes.push_back(size ? std::to_string(*size) : "any");
    return fmt::format("({}{})", joined(sizes), sizes.size() == 1 ? "," : "");
}

std::string_view likelyUnless(bool certain) {
    return certain ? "" : "likely ";
}

std::string usualRecipeText(const Recipe& recipe) {
    return recipe.isCustom() ? "constants of their own" : recipePhrase(recipe);
}

std::string orderPhrase(ChannelOrder order, bool declared) {
    return fmt::format("{}{}", likelyUnless(declared), titleOf(order));
}

} // namespace

std::string_view titleOf(Outlier outlier) {
    constexpr std::array<std::string_view, 4> kTitles{"Another dtype", "Another shape", "Another recipe",
                                                      "Likely another channel order"};
    return kTitles[static_cast<std::size_t>(outlier)];
}

std::string outlierText(Outlier outlier, const FileTraits& file, const Majority& majority) {
    switch (outlier) {
    case Outlier::DType: return fmt::format("{}, where most are {}", nameOf(file.form.dtype), nameOf(*majority.dtype));
    case Outlier::Sizes:
        return fmt::format("{}, where most are {}", shapeText(file.form.shape), usualShapeText(*majority.shape));
    case Outlier::Recipe:
        return fmt::format("{}{}, where most {}have {}", likelyUnless(file.recipeIsExact), recipePhrase(*file.recipe),
                           likelyUnless(majority.recipeIsExact), usualRecipeText(*majority.recipe));
    case Outlier::Order:
        return fmt::format("{}, where most are {}", orderPhrase(file.order, file.orderIsDeclared),
                           orderPhrase(*majority.order, majority.orderIsDeclared));
    }
    return {};
}

std::string majorityText(const Majority& majority, Index compared, Index total) {
    if (!majority.exists())
        return {};
    std::string traits;
    if (majority.dtype)
        traits += fmt::format(" {}", nameOf(*majority.dtype));
    if (majority.shape)
        traits += " " + usualShapeText(*majority.shape);
    if (majority.recipe) {
        if (!majority.recipeIsExact)
            traits += traits.empty() ? " likely" : ", likely";
        traits += (majority.dtype || majority.shape ? " with " : " made with ") + usualRecipeText(*majority.recipe);
    }
    if (majority.order)
        traits += (traits.empty() ? " " : ", ") + orderPhrase(*majority.order, majority.orderIsDeclared);
    if (isClearlyMost(compared, total))
        return fmt::format("Most files are{}.", traits);
    return fmt::format("Of the {} files that could be compared, most are{}.", compared, traits);
}

} // namespace ti
