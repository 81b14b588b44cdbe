#pragma once

#include "core/meaning/recipes/recipe.hpp"

#include <optional>

namespace ti {

/// A group of recipes that give values of about the same scale and centre. A model's weights can show the family, but
/// seldom the exact recipe.
enum class Family : std::uint8_t { Pixels, Centred, Unit, Symmetric, Standardized, Other, Unknown };

inline constexpr std::array kListedFamilies{Family::Pixels, Family::Centred, Family::Unit, Family::Symmetric,
                                            Family::Standardized};

[[nodiscard]] std::string_view nameOf(Family family);
/// Rejects anything but one of `kListedFamilies`.
[[nodiscard]] Family parseFamily(std::string_view name);
[[nodiscard]] Family familyOf(const Scaling& scaling);
/// The commonest recipe of a family, which must be one of `kListedFamilies`.
[[nodiscard]] const Recipe& commonestOf(Family family);
/// Whether two scalings are of the same family or, if they are of none, of about the same scale.
[[nodiscard]] bool areAlike(const Scaling& one, const Scaling& other);
/// The family in words that can follow "trained on": "standardized input", "values from 0 to 1".
[[nodiscard]] std::string_view phraseOf(Family family);

/// The average of the three channels' constants.
[[nodiscard]] inline double averageOf(const Triple& values) {
    return (values[0] + values[1] + values[2]) / 3;
}

} // namespace ti
