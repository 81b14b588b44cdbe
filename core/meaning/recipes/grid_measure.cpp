#include "core/meaning/recipes/recipe_fit.hpp"

#include <set>

namespace ti {
namespace {

/// Fewer values than this fall on some grid by chance.
constexpr Index kFewestValues = 10;
/// The std of real datasets, in levels: 0.1 to 0.55 of the full range.
constexpr double kLowestStd = 25;
constexpr double kHighestStd = 140;

/// Until the values span this many levels, their usual gap estimates the quantization step better than their span.
constexpr double kLevelsForOwnStep = 8;
/// A value may miss the fitted line by this share of a step, beyond its own rounding.
constexpr double kOffLine = 0.01;
/// A grid shows only where its step is this many times the values' rounding.
constexpr double kStepsPerRounding = 4;

struct Grid {
    double origin; ///< Any one point of the grid.
    double step;
};

/// Numbers the values along a grid of about `roughStep`, fits a line, and checks that each lies on it.
std::optional<Grid> refine(const std::vector<double>& values, double roughStep, DType precision) {
    std::vector<double> levels{0};
    for (std::size_t at = 1; at < values.size(); ++at) {
        // The step is re-estimated on the way, so that a long gap late in the list is still counted right.
        const double step =
            levels.back() < kLevelsForOwnStep ? roughStep : (values[at - 1] - values[0]) / levels.back();
        levels.push_back(levels.back() + std::round((values[at] - values[at - 1]) / step));
    }
    if (!(levels.back() > 0 && levels.back() <= kWhite))
        return std::nullopt;
    Moments x;
    Moments y;
    for (std::size_t at = 0; at < values.size(); ++at) {
        x.add(levels[at]);
        y.add(values[at]);
    }
    double covariance = 0;
    for (std::size_t at = 0; at < values.size(); ++at)
        covariance += (levels[at] - x.mean) * (values[at] - y.mean);
    const double step = covariance / x.squaredDeviations;
    const Grid grid{y.mean - step * x.mean, step};
    const double rounding = spacingAt(precision, std::max(std::abs(y.min), std::abs(y.max)));
    for (std::size_t at = 0; at < values.size(); ++at)
        if (!(std::abs(grid.origin + levels[at] * step - values[at]) <= rounding + kOffLine * step))
            return std::nullopt;
    return grid;
}

std::optional<Grid> gridOf(const std::vector<ValueSample::Value>& sampled, DType precision) {
    // Padding may add one value to the 256.
    if (std::ssize(sampled) <= kFewestValues || static_cast<double>(sampled.size()) > kWhite + 2)
        return std::nullopt;
    const double commonest = std::ranges::max_element(sampled, {}, &ValueSample::Value::count)->value;
    std::vector<double> gaps;
    for (std::size_t at = 1; at < sampled.size(); ++at)
        gaps.push_back(sampled[at].value - sampled[at - 1].value);
    std::ranges::sort(gaps);
    // The gap is taken from low in the sorted list, since levels that the sample missed leave gaps of several steps.
    const double usualGap = gaps[gaps.size() / 3];
    // The commonest value and 0 are left out as possible padding, and the extremes as possibly clipped. Values whose
    // own rounding is too coarse to show the grid are left out too.
    std::vector<double> values;
    for (const auto& [value, count] : std::span(sampled).subspan(1, sampled.size() - 2))
        if (value != commonest && value != 0 && kStepsPerRounding * spacingAt(precision, value) <= usualGap)
            values.push_back(value);
    if (std::ssize(values) < kFewestValues)
        return std::nullopt;
    for (const double stepsPerGap : {1, 2, 3})
        if (const auto grid = refine(values, usualGap / stepsPerGap, precision))
            return grid;
    return std::nullopt;
}

template <class Change>
Scaling withEachChannel(Scaling scaling, Change change) {
    for (std::size_t c = 0; c < 3; ++c)
        change(scaling.mean[c], scaling.deviation[c]);
    return scaling;
}

/// Infers a fault from the measured quantization step. Each fault changes the step by a factor that no dataset's std
/// accounts for.
void classify(RecipeFit& fit, const Moments& values) {
    Hypothesis& hypothesis = fit.hypothesis;
    const Scaling& stored = hypothesis.stored;
    const auto stdWithin = [&](double low, double high) {
        return std::ranges::all_of(stored.deviation, [&](double s) { return s >= low && s <= high; });
    };
    const auto setFault = [&](ValueFault fault, auto undo) {
        hypothesis.fault = fault;
        hypothesis.recipe.scaling = withEachChannel(stored, undo);
    };
    // Brightening floats without clipping reaches 1.5 times white, with a step that could pass for a missing division
    // by 255.
    constexpr double kBeyondJitter = 1.6 * kWhite;
    // Standardized values have a std near 1, and near 4 after a second time.
    constexpr double kTwiceStandardizedStd = 2.5;
    // A photo that was standardized once stays above this. After a second time its shadows do not.
    constexpr double kBelowStandardized = -4;
    // A std of 0.37, applied twice, comes to this many levels.
    constexpr double kHighestTwiceStd = kLowestStd + 10;
    // Multiplying by a std of more than this many levels gives a step that a healthy recipe could have too.
    constexpr double kHighestInvertedStd = 100;
    // Two divisions by 255, with a hundredth to spare for the measurement.
    constexpr double kTwiceWhite = 1.01 * kWhite * kWhite;
    const bool dividedAgain = stdWithin(kLowestStd * kWhite, kTwiceWhite);
    const bool nearZero = stored.mean[1] < 2 * kWhite;
    if (dividedAgain && values.min < 0 && nearZero)
        setFault(ValueFault::ScaledAfter, [](double&, double& s) { s /= kWhite; });
    else if (dividedAgain && stored.mean[1] > -kWhite && stored.mean[1] < kWhite * kWhite)
        setFault(ValueFault::ScaledBefore, [](double& m, double& s) {
            m /= kWhite;
            s /= kWhite;
        });
    else if (stdWithin(kLowestStd / kWhite, kHighestStd / kWhite) && values.max > kBeyondJitter &&
             std::abs(stored.mean[1]) < 1)
        setFault(ValueFault::NotScaled, [](double& m, double& s) {
            m *= kWhite;
            s *= kWhite;
        });
    else if (stdWithin(kLowestStd * kLowestStd / kWhite, kHighestTwiceStd) && values.min < kBelowStandardized &&
             values.deviation() > kTwiceStandardizedStd)
        setFault(ValueFault::StandardizedTwice, [](double& m, double& s) {
            s = std::sqrt(s * kWhite);
            m /= 1 + s / kWhite;
        });
    else if (stdWithin(kWhite * kWhite / kHighestInvertedStd, kWhite * kWhite / kLowestStd) && values.min < 0 &&
             nearZero)
        setFault(ValueFault::StdInverted, [](double&, double& s) { s = kWhite * kWhite / s; });
}

/// The usual mean that a measured one stands for, if its grid and its slack allow just one.
std::optional<double> usualMeanNear(double measured, double slack) {
    // The nearest two, 0.449 and 0.5, have grids that are 0.005 of a level apart.
    constexpr double kSameGrid = 0.002;
    constexpr double kImageNetGrey = 0.449 * kWhite; // The average of ImageNet's three means.
    std::set<double> means{kImageNetGrey};
    for (const Recipe& recipe : allRecipes())
        if (recipe.scaling.isUniform() || recipe.isImageNet())
            means.insert(recipe.scaling.mean[0]);
    std::erase_if(means, [&](double mean) {
        return std::abs(std::remainder(mean - measured, 1)) > kSameGrid || std::abs(mean - measured) > slack + 1;
    });
    return means.size() == 1 ? std::optional(*means.begin()) : std::nullopt;
}

/// OpenCV widens one number to (mean, 0, 0), so two channels keep their black at exactly 0. The shifted channel is the
/// last if BGR was converted afterwards. Returns whether the fit shows that.
bool classifyScalarMean(RecipeFit& fit, std::span<const Moments> moments) {
    constexpr double kNoMean = 0.01;
    constexpr double kLowestMean = 64;
    Scaling& stored = fit.hypothesis.stored;
    const std::size_t shifted = stored.mean[0] > stored.mean[2] ? 0 : 2;
    const bool othersUnshifted = std::abs(stored.mean[1]) < kNoMean && std::abs(stored.mean[2 - shifted]) < kNoMean;
    // The stds of a photo's channels are within a tenth of each other.
    const bool isDividedAlike = std::ranges::max(stored.deviation) < 1.2 * std::ranges::min(stored.deviation);
    if (moments.size() != 3 || !othersUnshifted || !isDividedAlike ||
        stored.mean[shifted] + fit.meanSlack < kLowestMean || moments[shifted].min >= 0)
        return false;
    const std::optional<double> usual = usualMeanNear(stored.mean[shifted], fit.meanSlack);
    const double mean = usual.value_or(stored.mean[shifted]);
    fit.meanSlack = usual ? 0 : fit.meanSlack;
    stored.mean = {0, 0, 0};
    stored.mean[shifted] = mean;
    for (double& deviation : stored.deviation) // This drops the error of the measurement.
        deviation = std::round(deviation * 1000) / 1000;
    fit.hypothesis.fault = ValueFault::ScalarMean;
    fit.hypothesis.recipe = recipeWith({{mean, mean, mean}, stored.deviation});
    return true;
}

} // namespace

void settleMean(RecipeFit& fit, std::span<const Moments> channels) {
    // A measured mean may fall this far short of the whole number that it is.
    constexpr double kMeanError = 0.01;
    // Values that go no further below 0 than this many levels had no mean taken off.
    constexpr double kUncentredLevels = 1.5;
    Scaling& stored = fit.hypothesis.stored;
    fit.meanSlack = 0;
    for (std::size_t c = 0; c < 3; ++c) {
        const Moments values = hasColourCount(std::ssize(channels)) ? channels[c] : pooled(channels);
        // The grid fixes the mean up to whole levels, and the extremes must land in 0..255.
        const double lowest = -std::round(stored.level(static_cast<Index>(c), values.min));
        const double highest = kWhite - std::round(stored.level(static_cast<Index>(c), values.max));
        const double toZero = -std::floor(stored.mean[c] + kMeanError);
        const bool uncentred =
            values.min > -kUncentredLevels / stored.deviation[c] && toZero >= lowest && toZero <= highest;
        const double shift = uncentred ? toZero : std::round((lowest + highest) / 2);
        stored.mean[c] += shift;
        fit.meanSlack = std::max({fit.meanSlack, highest - shift, shift - lowest});
    }
    if (fit.hypothesis.isHealthy())
        fit.hypothesis.recipe.scaling = stored;
}

std::optional<RecipeFit> measureGrid(const ValueSample& sample, std::span<const Moments> moments) {
    // The step is measured to six digits, but no known recipe confirms that it was intended.
    constexpr double kConfidence = 0.95;
    // Steps that agree this well are one step, measured twice.
    constexpr double kSameStep = 1e-4;
    if (!isFloat(sample.dtype))
        return std::nullopt;
    Scaling scaling;
    for (std::size_t c = 0; c < 3; ++c) {
        const auto grid = gridOf(sample.channels[c % sample.channels.size()], sample.precision);
        if (!grid)
            return std::nullopt;
        scaling.deviation[c] = 1 / grid->step;
        scaling.mean[c] = -grid->origin / grid->step;
    }
    if (std::optional<RecipeFit> pair = fitGrid(sample, pairsOfRecipes()))
        return pair;
    RecipeFit fit{.hypothesis = Hypothesis::healthy({"custom", scaling}), .exact = true, .confidence = kConfidence};
    settleMean(fit, moments);
    if (classifyScalarMean(fit, moments))
        return fit;
    classify(fit, pooled(moments));
    // A fault is uncertain in two cases. A single channel with an odd step may be a depth map, a spectrogram or a
    // count. Small centred values with the same step in all channels may be a perturbation or a difference image.
    const bool oneStep = std::abs(scaling.deviation[0] / scaling.deviation[2] - 1) < kSameStep;
    fit.certain = sample.channels.size() == 3 && !(oneStep && fit.hypothesis.fault == ValueFault::ScaledAfter);
    return fit;
}

} // namespace ti
