#pragma once

#include "core/diagnose/restorations.hpp"
#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

/// Some items, and the recipe that was applied to them, correctly or not.
struct RecipeUse {
    RecipeFit fit;
    Moments values; ///< Of the first item, or of all items that were judged together.
    std::vector<Index> items;
};

/// What the items of a tensor show, one by one and together.
struct BatchResults {
    std::vector<Finding> findings;
    Restorations restorations;
    std::vector<bool> blank;
    /// One for each recipe and fault that some items evidently follow.
    std::vector<RecipeUse> uses;
    /// One for each mistake in applying a recipe, whether or not the values are on a grid.
    std::vector<RecipeUse> misapplied;
    std::optional<RecipeFit> recipe; ///< The recipe of most items.
    bool structureless = false;
    std::optional<Bounds> bounds; ///< The value bounds of all items as stored, if they had to be measured.
    /// Undoes a scramble that spans the items. If it is set, the repaired tensor is examined instead.
    std::optional<Pipeline> tensorRepair;

    /// Adds the item to a finding of the same form, if there is one.
    void addFinding(Finding finding, Index item);
    void addUse(const RecipeFit& fit, Index item);
    void addMisapplied(const RecipeFit& fit, std::span<const Moments> moments, Index item);
};

} // namespace ti
