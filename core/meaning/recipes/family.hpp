#pragma once

#include "core/meaning/recipes/recipe.hpp"

#include <optional>

namespace ti {

/// Recipes that give values of about one size and centre. Weights can show the family, but seldom the member.
enum class Family : std::uint8_t { Pixels, Centred, Unit, Symmetric, Standardized, Other, Unknown };

inline constexpr std::array kListedFamilies{Family::Pixels, Family::Centred, Family::Unit, Family::Symmetric,
                                            Family::Standardized};

[[nodiscard]] std::string_view nameOf(Family family);
/// Rejects anything but one of `kListedFamilies`.
[[nodiscard]] Family parseFamily(std::string_view name);
[[nodiscard]] Family familyOf(const Scaling& scaling);
/// Of one of `kListedFamilies`.
[[nodiscard]] const Recipe& commonestOf(Family family);
/// Whether the two are of one family or, if they are of none, of about one size.
[[nodiscard]] bool areAlike(const Scaling& one, const Scaling& other);
/// To follow "trained on": "standardized input", "values from 0 to 1".
[[nodiscard]] std::string_view phraseOf(Family family);

/// Of the three channels' constants.
[[nodiscard]] inline double averageOf(const Triple& values) {
    return (values[0] + values[1] + values[2]) / 3;
}

} // namespace ti
