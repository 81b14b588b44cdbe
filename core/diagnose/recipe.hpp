#pragma once

#include "core/tensor/layout.hpp"

#include <algorithm>

namespace ti {

/// The brightest 8-bit level.
constexpr double kWhite = 255;

using Triple = std::array<double, 3>;

/// `value = (level - mean) / deviation` for each stored channel, with levels in 0..255.
/// Channels past the third share its constants.
struct Scaling {
    Triple mean{0, 0, 0};
    Triple deviation{1, 1, 1};

    [[nodiscard]] static Scaling uniform(double mean, double deviation) {
        return {{mean, mean, mean}, {deviation, deviation, deviation}};
    }
    /// From one or three numbers each. Rejects other counts, and a deviation that is not positive.
    [[nodiscard]] static Scaling of(std::span<const double> mean, std::span<const double> deviation, double unit = 1);

    [[nodiscard]] double meanOf(Index c) const { return mean[std::min<Index>(c, 2)]; }
    [[nodiscard]] double deviationOf(Index c) const { return deviation[std::min<Index>(c, 2)]; }
    [[nodiscard]] double level(Index c, double value) const { return value * deviationOf(c) + meanOf(c); }
    [[nodiscard]] double value(Index c, double level) const { return (level - meanOf(c)) / deviationOf(c); }

    [[nodiscard]] bool isUniform() const { return *this == uniform(mean[0], deviation[0]); }
    [[nodiscard]] Scaling reversed() const {
        return {{mean[2], mean[1], mean[0]}, {deviation[2], deviation[1], deviation[0]}};
    }
    /// The largest disagreement between the two over 0..255, in levels.
    [[nodiscard]] double distanceTo(const Scaling& other) const;
    [[nodiscard]] std::string description(Index channels = 3) const;
    bool operator==(const Scaling&) const = default;
};

/// Reads "0.485,0.456,0.406" and its partner in either unit: 0..1 if no number is above 1, else 0..255.
[[nodiscard]] Scaling parseScaling(std::string_view mean, std::string_view deviation);

struct Recipe {
    std::string name;
    Scaling scaling;
    ChannelOrder order = ChannelOrder::Unknown; ///< The order that its constants are meant for.
    double frequency = 1;                       ///< How common it is, with `unit` as 1. Breaks ties.

    [[nodiscard]] bool isImageNet() const { return name == "imagenet" || name == "imagenet-bgr"; }
    [[nodiscard]] bool isCustom() const { return name == "custom"; }
    /// Whether it leaves values roughly centred on 0 and of size 1.
    [[nodiscard]] bool standardizes() const {
        return scaling.mean[0] > 0 && scaling.deviation[0] > 1 && scaling.deviation[0] < kWhite;
    }
};

/// The named recipes, then their reversed and mean-only forms.
[[nodiscard]] std::span<const Recipe> allRecipes();
[[nodiscard]] const Recipe* findRecipe(std::string_view name);
/// Rejects an unknown name.
[[nodiscard]] const Recipe& recipeNamed(std::string_view name);
/// The listed recipe with these constants, else a custom one.
[[nodiscard]] Recipe recipeWith(const Scaling& scaling);

enum class ValueFault : std::uint8_t { None, ScaledBefore, ScaledAfter, NotScaled, StandardizedTwice, StdInverted };

/// A recipe, perhaps applied wrongly.
struct Hypothesis {
    Recipe recipe;
    ValueFault fault = ValueFault::None;
    Scaling stored; ///< What the values really went through.

    [[nodiscard]] static Hypothesis healthy(const Recipe& recipe) { return {recipe, ValueFault::None, recipe.scaling}; }
    [[nodiscard]] bool isHealthy() const { return fault == ValueFault::None; }
};

/// Each way of applying a recipe wrongly.
[[nodiscard]] std::vector<Hypothesis> faultyForms(const Recipe& recipe);
/// Every recipe, and then every faulty form that no healthy recipe equals.
[[nodiscard]] std::span<const Hypothesis> allHypotheses();

} // namespace ti
