#pragma once

#include "core/rules/checked_tensor.hpp"

namespace ti {

/// What the values of a tensor say about the recipe that a contract states for it.
struct RecipeEvidence {
    /// That they were made otherwise. Dark and augmented images give none.
    std::optional<Mismatch> disproof;
    /// Why they show neither that nor the recipe; empty if they do.
    std::string doubt;

    /// As the result of the rule that is running.
    void recordFor(CheckedTensor& subject, const std::string& expected) const;
};

/// What the items of one tensor show each on its own: a fault, another grid or an impossible value. Nothing if none
/// does.
[[nodiscard]] std::optional<RecipeEvidence> weighItems(CheckedTensor& subject, const Recipe& recipe);
/// What the grids and the extremes of the others show together, be they one batch or the members of a list.
[[nodiscard]] RecipeEvidence weighTogether(std::span<CheckedTensor* const> subjects, const Recipe& recipe);

[[nodiscard]] std::optional<Mismatch> findFaultInValues(const Inspection& inspection);
/// The listed or stated recipe that the values follow, if there is little doubt of it.
[[nodiscard]] std::optional<Recipe> sureListedRecipeOf(const Inspection& inspection);

} // namespace ti
