#pragma once

#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/recipes/hypothesis.hpp"
#include "core/meaning/recipes/value_sample.hpp"

namespace ti {

struct RecipeFit {
    Hypothesis hypothesis;
    bool exact = false;
    double confidence = 0;
    double imageNetConfidence = 0;
    /// Whether a fault is beyond doubt. If not, a healthy pipeline could have given such values, and it is a risk.
    bool certain = true;
    std::string rival;    ///< Another recipe that fits as well.
    double meanSlack = 0; ///< How far, in levels, a measured recipe's mean may be off either way.

    [[nodiscard]] const Recipe& recipe() const { return hypothesis.recipe; }
    [[nodiscard]] const Scaling& stored() const { return hypothesis.stored; }
};

/// Whether the values, padding aside, sit on this grid within rounding.
[[nodiscard]] bool sitsOnGrid(const ValueSample& sample, const Scaling& scaling);
/// The same for one value, within the rounding of `precision`.
[[nodiscard]] bool sitsOnGrid(double value, Index channel, const Scaling& scaling, DType precision);

/// The candidate on whose grid the values sit. Failing that, one that holds most of them, which is then not exact.
[[nodiscard]] std::optional<RecipeFit> fitGrid(const ValueSample& sample, std::span<const Hypothesis> candidates);

/// Measures the grid of unlisted constants, and tells from its step whether they were applied wrongly.
[[nodiscard]] std::optional<RecipeFit> measureGrid(const ValueSample& sample, std::span<const Moments> moments);
/// Narrows a measured recipe's mean with the extremes of more items.
void settleMean(RecipeFit& fit, std::span<const Moments> channels);

/// The healthy recipe of values that are off every grid.
[[nodiscard]] std::optional<RecipeFit> fitBounds(const Bounds& bounds, std::span<const Hypothesis> candidates);
/// The same for a faulty recipe. Only meaningful for values that vary like an image's.
[[nodiscard]] std::optional<RecipeFit> fitFaultyBounds(const Bounds& bounds, std::span<const Hypothesis> candidates);

/// What explains some bounds better than the recipe that they should follow.
struct AlternativeRecipe {
    Hypothesis hypothesis;
    bool evident = false; ///< If not, the images may just be unusual.
};

[[nodiscard]] std::optional<AlternativeRecipe> findAlternativeRecipe(const Bounds& bounds, const Recipe& recipe);

/// A hypothesis with the logarithm of its posterior weight.
struct Weighed {
    const Hypothesis* hypothesis;
    double logWeight;
};

/// The heaviest, with confidences from the weights. `logOtherwise` is the weight of none of them being right.
[[nodiscard]] RecipeFit heaviest(std::span<const Weighed> weighed, double logOtherwise);

} // namespace ti
