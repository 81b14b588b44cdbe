#pragma once

#include "core/rules/checked_tensor.hpp"

namespace ti {

/// What the values of a tensor say about the recipe that a contract states for it.
struct RecipeEvidence {
    /// Set if the values contradict the recipe. Dark or augmented images do not.
    std::optional<Mismatch> disproof;
    /// Why the values neither confirm nor contradict the recipe; empty if they do either.
    std::string doubt;

    /// Records this as the result of the rule that is running.
    void recordFor(CheckedTensor& subject, const std::string& expected) const;
};

/// Checks each item of a tensor for a fault, another recipe's grid or an impossible value. Nothing if none has any.
[[nodiscard]] std::optional<RecipeEvidence> checkEachItem(CheckedTensor& subject, const Recipe& recipe);
/// Checks the pooled grids and extremes of one batch, or of a list's members, where single items decided nothing.
[[nodiscard]] RecipeEvidence checkPooled(std::span<CheckedTensor* const> subjects, const Recipe& recipe);

[[nodiscard]] std::optional<Mismatch> findFaultInValues(const Inspection& inspection);
/// The listed or stated recipe that the values follow, if there is little doubt of it.
[[nodiscard]] std::optional<Recipe> sureListedRecipeOf(const Inspection& inspection);

} // namespace ti
