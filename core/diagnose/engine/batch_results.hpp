#pragma once

#include "core/diagnose/restorations.hpp"
#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

/// Some items, and the recipe that they went through, rightly or not.
struct RecipeUse {
    RecipeFit fit;
    Moments values; ///< Of the first of them, or of all that were judged together.
    std::vector<Index> items;
};

/// What the items of a tensor show, one by one and together.
struct BatchResults {
    std::vector<Finding> findings;
    Restorations restorations;
    std::vector<bool> blank;
    /// One for each recipe and fault that some items evidently follow.
    std::vector<RecipeUse> uses;
    /// One for each way in which a recipe was applied wrongly, on a grid or off it.
    std::vector<RecipeUse> misapplied;
    std::optional<RecipeFit> recipe; ///< That of most items.
    bool structureless = false;
    std::optional<Bounds> bounds; ///< Those of all items as they are stored, if they had to be measured.
    /// Undoes a disorder that spans the items, which are then not examined as they are.
    std::optional<Pipeline> mending;

    /// Adds the item to a finding of the same form, if there is one.
    void addFinding(Finding finding, Index item);
    void addUse(const RecipeFit& fit, Index item);
    void addMisapplied(const RecipeFit& fit, std::span<const Moments> moments, Index item);
};

} // namespace ti
