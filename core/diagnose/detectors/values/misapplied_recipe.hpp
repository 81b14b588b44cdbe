#pragma once

#include "core/diagnose/engine/tensor_case.hpp"

/// What the findings about a wrongly applied recipe share. The batch has told them apart, since it fits the faulty
/// forms of each recipe beside the healthy ones.
namespace ti {

struct MisapplicationWording {
    FindingId id;
    std::string_view treatment; ///< Completes "Item 7 was ...".
    std::string_view fix;
};

[[nodiscard]] Finding describeMisapplication(const RecipeUse& use, const Form& form,
                                             const MisapplicationWording& wording);

/// Reports every use of a recipe with this fault.
void reportMisapplications(const TensorCase& whole, ValueFault fault, const MisapplicationWording& wording);

} // namespace ti
