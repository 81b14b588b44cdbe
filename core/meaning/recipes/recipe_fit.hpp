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
    /// Whether a fault is beyond doubt. If not, a healthy pipeline could give these values, and the finding is a risk.
    bool certain = true;
    std::string rival;    ///< Another recipe that fits as well.
    double meanSlack = 0; ///< How far, in levels, a measured recipe's mean may be off either way.

    [[nodiscard]] const Recipe& recipe() const { return hypothesis.recipe; }
    [[nodiscard]] const Scaling& stored() const { return hypothesis.stored; }
};

/// Whether the values, except padding, lie on the scaling's quantization grid within rounding. That grid is the 256
/// values to which the scaling maps the levels 0..255.
[[nodiscard]] bool sitsOnGrid(const ValueSample& sample, const Scaling& scaling);
/// The same for one value, within the rounding of `precision`.
[[nodiscard]] bool sitsOnGrid(double value, Index channel, const Scaling& scaling, DType precision);

/// The candidate on whose grid all the values lie. Failing that, returns an inexact fit of a candidate whose grid holds
/// most of them.
[[nodiscard]] std::optional<RecipeFit> fitGrid(const ValueSample& sample, std::span<const Hypothesis> candidates);

/// Measures the quantization grid of unlisted constants, and tells from its step whether they were applied wrongly.
[[nodiscard]] std::optional<RecipeFit> measureGrid(const ValueSample& sample, std::span<const Moments> moments);
/// Narrows a measured recipe's mean with the extremes of more items.
void settleMean(RecipeFit& fit, std::span<const Moments> channels);

/// Fits a healthy recipe to values that are on no quantization grid.
[[nodiscard]] std::optional<RecipeFit> fitBounds(const Bounds& bounds, std::span<const Hypothesis> candidates);
/// Fits a wrongly applied recipe to such values. The result means something only if they look like an image.
[[nodiscard]] std::optional<RecipeFit> fitFaultyBounds(const Bounds& bounds, std::span<const Hypothesis> candidates);

/// A hypothesis that explains some bounds better than the expected recipe does.
struct AlternativeRecipe {
    Hypothesis hypothesis;
    bool evident = false; ///< If this is false, the images may just be unusual.
};

[[nodiscard]] std::optional<AlternativeRecipe> findAlternativeRecipe(const Bounds& bounds, const Recipe& recipe);

/// A hypothesis with the logarithm of its posterior weight.
struct WeightedHypothesis {
    const Hypothesis* hypothesis;
    double logWeight;
};

/// The hypothesis of the largest weight, with confidences from the weights. `logOtherwise` is the log weight of none of
/// them being right.
[[nodiscard]] RecipeFit likeliestFit(std::span<const WeightedHypothesis> weighted, double logOtherwise);

} // namespace ti
