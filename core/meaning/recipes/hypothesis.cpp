#include "core/meaning/recipes/hypothesis.hpp"

#include <cmath>
#include <tuple>

namespace ti {

Scaling standardizedAgain(const Scaling& first, const Scaling& second) {
    Scaling both;
    for (std::size_t c = 0; c < 3; ++c) {
        both.mean[c] = first.mean[c] + first.deviation[c] * second.mean[c] / kWhite;
        both.deviation[c] = first.deviation[c] * second.deviation[c] / kWhite;
    }
    return both;
}

std::vector<Hypothesis> faultyForms(const Recipe& recipe) {
    std::vector<Hypothesis> forms;
    const auto add = [&](ValueFault fault, auto constants) {
        Scaling stored;
        for (std::size_t c = 0; c < 3; ++c)
            std::tie(stored.mean[c], stored.deviation[c]) =
                constants(recipe.scaling.mean[c], recipe.scaling.deviation[c]);
        forms.push_back({recipe, fault, stored});
    };
    using Pair = std::pair<double, double>;
    add(ValueFault::ScaledBefore, [](double m, double s) { return Pair{m * kWhite, s * kWhite}; });
    add(ValueFault::ScaledAfter, [](double m, double s) { return Pair{m, s * kWhite}; });
    if (recipe.subtractsMean() && recipe.scaling.deviation[0] > 1)
        add(ValueFault::NotScaled, [](double m, double s) { return Pair{m / kWhite, s / kWhite}; });
    if (recipe.standardizes()) {
        // Each fault is added twice: with the constants in 0..1 units, and in 0..255 units.
        forms.push_back({recipe, ValueFault::StandardizedTwice, standardizedAgain(recipe.scaling, recipe.scaling)});
        add(ValueFault::StandardizedTwice, [](double m, double s) { return Pair{m + s * m, s * s}; });
        add(ValueFault::StdInverted, [](double m, double s) { return Pair{m, kWhite * kWhite / s}; });
        add(ValueFault::StdInverted, [](double m, double s) { return Pair{m, 1 / s}; });
    }
    // If all channels had the same constants, these faults would give the grids of other faults or of healthy recipes.
    if (recipe.standardizes() && !recipe.scaling.isUniform()) {
        add(ValueFault::ScaledUp, [](double m, double s) { return Pair{m, s / kWhite}; });
        add(ValueFault::ConstantsSwapped, [](double m, double s) { return Pair{s, m}; });
        add(ValueFault::MixedUnits, [](double m, double s) { return Pair{m / kWhite, s}; });
        // The image was scaled to -1..1 first, and then normalized with the recipe.
        forms.push_back({recipe, ValueFault::StandardizedTwice,
                         standardizedAgain(recipeNamed("symmetric").scaling, recipe.scaling)});
    }
    if (recipe.isPixels())
        add(ValueFault::ScaledUp, [](double m, double s) { return Pair{m, s / kWhite}; });
    // Subtracting a whole-numbered mean twice leaves whole numbers, which prove nothing.
    if (recipe.scaling.deviation[0] == 1 && recipe.scaling.mean[0] != std::round(recipe.scaling.mean[0]))
        add(ValueFault::StandardizedTwice, [](double m, double s) { return Pair{2 * m, s}; });
    return forms;
}

std::span<const Hypothesis> allHypotheses() {
    static const std::vector<Hypothesis> hypotheses = [] {
        std::vector<Hypothesis> all;
        for (const Recipe& recipe : allRecipes())
            all.push_back(Hypothesis::healthy(recipe));
        for (const Recipe& recipe : allRecipes()) {
            // A fault on top of a forgotten std is too rare to be worth the chance matches, except with ImageNet.
            if (recipe.meanOnly && !recipe.isImageNetMeanOnly())
                continue;
            for (Hypothesis& form : faultyForms(recipe)) {
                const auto same = [&](const Hypothesis& known) {
                    return std::abs(known.stored.mean[0] - form.stored.mean[0]) < 1 &&
                           known.stored.distanceTo(form.stored) < kSameConstants;
                };
                if (std::ranges::none_of(all, same))
                    all.push_back(std::move(form));
            }
        }
        return all;
    }();
    return hypotheses;
}

std::span<const Hypothesis> pairsOfRecipes() {
    static const std::vector<Hypothesis> pairs = [] {
        constexpr double kRarest = 0.01;
        std::vector<Recipe> usual;
        std::ranges::copy_if(allRecipes(), std::back_inserter(usual),
                             [](const Recipe& recipe) { return recipe.standardizes() && recipe.frequency >= kRarest; });
        std::vector<Hypothesis> all;
        for (const Recipe& first : usual)
            for (const Recipe& second : usual)
                all.push_back({first, ValueFault::StandardizedTwice, standardizedAgain(first.scaling, second.scaling)});
        return all;
    }();
    return pairs;
}

} // namespace ti
