#pragma once

#include "core/meaning/recipes/recipe.hpp"

namespace ti {

enum class ValueFault : std::uint8_t {
    None,
    ScaledBefore,
    ScaledAfter,
    NotScaled,
    ScaledUp,
    StandardizedTwice,
    StdInverted,
    ConstantsSwapped,
    MixedUnits,
    ScalarMean
};

/// A recipe, perhaps applied wrongly.
struct Hypothesis {
    Recipe recipe;
    ValueFault fault = ValueFault::None;
    Scaling stored; ///< The scaling that the values actually went through, including the fault.

    [[nodiscard]] static Hypothesis healthy(const Recipe& recipe) { return {recipe, ValueFault::None, recipe.scaling}; }
    /// A mapping from values to levels that claims no recipe, such as a display scale.
    [[nodiscard]] static Hypothesis unnamed(const Scaling& stored) { return {.stored = stored}; }
    [[nodiscard]] bool isHealthy() const { return fault == ValueFault::None; }
    /// The prior frequency, relative to the recipe `unit`.
    [[nodiscard]] double frequency() const {
        constexpr double kFaultRarity = 0.01; // About one input in a hundred has a given fault.
        return recipe.frequency * (isHealthy() ? 1 : kFaultRarity);
    }
};

/// The scaling of values that went through `first`, and then through `second` in 0..1 units.
[[nodiscard]] Scaling standardizedAgain(const Scaling& first, const Scaling& second);
/// Each way of applying a recipe wrongly.
[[nodiscard]] std::vector<Hypothesis> faultyForms(const Recipe& recipe);
/// Every recipe, and then every faulty form that no healthy recipe equals.
[[nodiscard]] std::span<const Hypothesis> allHypotheses();
/// Each usual standardization followed by each other one. Only a quantization grid can tell so many apart.
[[nodiscard]] std::span<const Hypothesis> pairsOfRecipes();

} // namespace ti
