#pragma once

#include "core/meaning/recipes/recipe.hpp"

/// These functions describe a recipe to the user. `Recipe::name` is only an id, for JSON and contracts.
namespace ti {

/// On its own: "ImageNet mean and std", "0 to 1", "Own constants".
[[nodiscard]] std::string recipeTitle(const Recipe& recipe);
/// Within a sentence: "ImageNet's mean and std", "the 0 to 1 scaling".
[[nodiscard]] std::string recipePhrase(const Recipe& recipe);
/// "ImageNet's mean and std are undone".
[[nodiscard]] std::string recipeUndoneText(const Recipe& recipe);

/// The phrase for the recipe with this id. Any other text is returned as it is.
[[nodiscard]] inline std::string recipeIdInWords(const std::string& id) {
    const Recipe* recipe = findRecipe(id);
    return recipe == nullptr ? id : recipePhrase(*recipe);
}

} // namespace ti
