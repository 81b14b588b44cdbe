#pragma once

#include "core/diagnose/engine/tensor_case.hpp"

/// The wording of one finding about a wrongly applied recipe. These findings need no detection of their own, since the
/// batch is fitted with the faulty forms of each recipe as well as the healthy ones.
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
