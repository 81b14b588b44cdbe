#pragma once

#include "core/rules/subject.hpp"

namespace ti {

/// What the values of a tensor say about the recipe that a contract states for it.
struct RecipeEvidence {
    /// That they were made otherwise. Dark and augmented pictures give none.
    std::optional<Mismatch> disproof;
    /// Why they show neither that nor the recipe; empty if they do.
    std::string doubt;
};

[[nodiscard]] RecipeEvidence weighRecipe(Subject& subject, const Recipe& recipe);

} // namespace ti
