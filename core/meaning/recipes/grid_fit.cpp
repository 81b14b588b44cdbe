#include "core/meaning/recipes/recipe_fit.hpp"

#include <numeric>
#include <utility>

namespace ti {
namespace {

/// Float32 arithmetic rounds each of up to five steps by 2^-24 of the numbers involved.
constexpr double kFloat32Error = 3e-7;
/// The log odds against the values lying on the grid by chance: 20 to 1 to name a recipe, and 10^7 to 1 for a fault.
constexpr double kRecipeEvidence = 3;
constexpr double kFaultEvidence = 16;
/// About one input in fifty is padded with a value off the grid.
constexpr double kPaddingRarity = 0.02;

/// This prior makes integer images fit the recipe `pixels`, even if they would also fit one that only subtracts a mean.
constexpr double kIntegerPixelsFrequency = 1e3;
/// A value with this count occurs at least twice, even if it is an extreme, whose count is one too high.
constexpr Index kRepeats = 3;
/// Keeps a product of many chances from reaching 0.
constexpr double kLeastChance = 1e-100;

/// The rounding that may have moved a value off its grid point: float32 arithmetic, a final cast to a narrower float,
/// or arithmetic in that narrower float.
enum class Rounding : std::uint8_t { Float32, Narrowed, NarrowArithmetic };

double toleranceInLevels(double value, Index c, const Scaling& scaling, DType precision, Rounding rounding) {
    const double deviation = scaling.deviationOf(c);
    const double plain = kFloat32Error * (std::abs(value) * deviation + std::abs(scaling.meanOf(c)) + kWhite);
    if (rounding == Rounding::Float32)
        return plain;
    const double narrowed = spacingAt(precision, value) * deviation / 2;
    // After a cast to a narrower float, only the last float32 operation matters. Arithmetic in the narrower float
    // rounds at each of three operations.
    constexpr double kLastStepShare = 0.25;
    constexpr double kNarrowSteps = 3;
    if (rounding == Rounding::Narrowed)
        return kLastStepShare * plain + narrowed;
    return plain + kNarrowSteps * narrowed + spacingAt(precision, kWhite);
}

bool isNearLevel(double level, double tolerance) {
    return std::abs(level - std::clamp(std::nearbyint(level), 0.0, kWhite)) <= tolerance;
}

struct Match {
    double evidence = 0;
    double logLikelihood = 0;
    bool skipsLevels = false;
};

std::optional<Match> matchAt(const ValueSample& sample, const Scaling& scaling, Rounding rounding) {
    const bool hasManyValues = sample.distinct() >= kFewValues;
    Match match;
    bool padded = false;
    for (Index c = 0; c < std::ssize(sample.channels); ++c) {
        const auto& values = sample.channels[c];
        bool paddingSeen = false;
        Index stride = 0;
        Index sharingALevel = 0;
        std::optional<Index> previous;
        double chance = 1;
        for (const auto& [value, count] : values) {
            const double level = scaling.level(c, value);
            const double tolerance = toleranceInLevels(value, c, scaling, sample.precision, rounding);
            if (!isNearLevel(level, tolerance)) {
                // One value off the grid is padding if it repeats.
                if (paddingSeen || !hasManyValues || (count < kRepeats && value != 0))
                    return std::nullopt;
                padded = paddingSeen = true;
                continue;
            }
            const auto whole = static_cast<Index>(std::nearbyint(std::clamp(level, 0.0, kWhite)));
            // A much too coarse grid rounds all the values to one level, and so is no evidence.
            if (whole == previous && ++sharingALevel > std::ssize(values) / 2)
                return std::nullopt;
            if (whole != previous)
                chance = std::max(chance * std::min(2 * tolerance, 1.0), kLeastChance);
            stride = std::gcd(stride, whole - previous.value_or(whole));
            previous = whole;
        }
        match.evidence -= std::log(chance);
        // An image that uses only every other level of a grid was more likely made on a coarser one.
        if (stride > 1 && std::ssize(values) > 2) {
            match.skipsLevels = true;
            match.logLikelihood -= static_cast<double>(values.size() - 2) * std::log(static_cast<double>(stride));
        }
    }
    match.logLikelihood += padded ? std::log(kPaddingRarity) : 0;
    // A wider tolerance fits by chance that much more easily.
    match.logLikelihood -= rounding == Rounding::NarrowArithmetic ? static_cast<double>(sample.distinct()) : 0;
    return match;
}

std::optional<Match> match(const ValueSample& sample, const Scaling& scaling) {
    auto found = matchAt(sample, scaling, Rounding::Float32);
    if (!found && sample.precision != DType::Float32)
        found = matchAt(sample, scaling, Rounding::Narrowed);
    if (!found && sample.precision == DType::Float16)
        found = matchAt(sample, scaling, Rounding::NarrowArithmetic);
    return found;
}

bool suits(const Hypothesis& hypothesis, const ValueSample& sample) {
    if (sample.channels.size() == 1 && !hypothesis.stored.isUniform())
        return false;
    return isFloat(sample.dtype) || (hypothesis.isHealthy() && hypothesis.stored.deviation[0] == 1);
}

/// Whether most of the values lie on the grid, as they do after random erasing, pasted patches or added text.
bool mostValuesOnGrid(const ValueSample& sample, const Scaling& scaling) {
    for (Index c = 0; c < std::ssize(sample.channels); ++c) {
        Index pixels = 0;
        Index distinct = 0;
        double previous = -kInfinity;
        for (const auto& [value, count] : sample.channels[c]) {
            if (count > 1 && isNearLevel(scaling.level(c, value),
                                         toleranceInLevels(value, c, scaling, DType::Float32, Rounding::Float32))) {
                pixels += count;
                // Distinct levels are counted, since a much too coarse grid rounds all the values to one level.
                const double level = std::nearbyint(scaling.level(c, value));
                distinct += level != std::exchange(previous, level) ? 1 : 0;
            }
        }
        if (2 * pixels < sample.pixels || distinct < 2 * kFewValues)
            return false;
    }
    return true;
}

} // namespace

bool sitsOnGrid(const ValueSample& sample, const Scaling& scaling) {
    return match(sample, scaling).has_value();
}

bool sitsOnGrid(double value, Index channel, const Scaling& scaling, DType precision) {
    const Rounding rounding = precision == DType::Float32 ? Rounding::Float32 : Rounding::Narrowed;
    return isNearLevel(scaling.level(channel, value), toleranceInLevels(value, channel, scaling, precision, rounding));
}

RecipeFit likeliestFit(std::span<const WeightedHypothesis> weighted, double logOtherwise) {
    // No finite sample proves a recipe.
    constexpr double kMostConfident = 0.999;
    // A recipe with this share of the best one's weight is worth a mention.
    constexpr double kRivalShare = 0.01;
    // Keeps the exponential finite.
    constexpr double kLargestLogRatio = 100;
    const WeightedHypothesis& best = *std::ranges::max_element(weighted, {}, &WeightedHypothesis::logWeight);
    RecipeFit fit{*best.hypothesis};
    double total = std::exp(std::min(logOtherwise - best.logWeight, kLargestLogRatio));
    double rivalWeight = kRivalShare;
    for (const auto& [hypothesis, logWeight] : weighted) {
        const double weight = std::exp(logWeight - best.logWeight);
        total += weight;
        fit.imageNetConfidence += hypothesis->recipe.isImageNet() ? weight : 0;
        if (hypothesis->recipe.name == fit.recipe().name) {
            fit.confidence += weight;
        } else if (weight > rivalWeight) {
            rivalWeight = weight;
            fit.rival = hypothesis->recipe.name;
        }
    }
    fit.confidence *= kMostConfident / total;
    fit.imageNetConfidence *= kMostConfident / total;
    return fit;
}

std::optional<RecipeFit> fitGrid(const ValueSample& sample, std::span<const Hypothesis> candidates) {
    std::vector<WeightedHypothesis> weighted;
    bool healthyFitsFully = false;
    for (const Hypothesis& hypothesis : candidates) {
        const bool faulty = !hypothesis.isHealthy();
        if (!suits(hypothesis, sample))
            continue;
        if (faulty && (healthyFitsFully || sample.distinct() < kFewValues))
            continue;
        const auto found = match(sample, hypothesis.stored);
        const double evidenceNeeded = faulty ? kFaultEvidence : kRecipeEvidence;
        if (!found || found->evidence < evidenceNeeded || (faulty && found->skipsLevels))
            continue;
        healthyFitsFully = healthyFitsFully || (!faulty && !found->skipsLevels);
        const double frequency =
            !isFloat(sample.dtype) && hypothesis.recipe.isPixels() ? kIntegerPixelsFrequency : hypothesis.frequency();
        weighted.push_back({&hypothesis, found->logLikelihood + std::log(frequency)});
    }
    if (!weighted.empty()) {
        RecipeFit fit = likeliestFit(weighted, -kInfinity);
        fit.exact = true;
        return fit;
    }
    for (const Hypothesis& hypothesis : candidates)
        if (hypothesis.isHealthy() && !sample.allWhole && suits(hypothesis, sample) &&
            mostValuesOnGrid(sample, hypothesis.stored))
            weighted.push_back({&hypothesis, std::log(hypothesis.recipe.frequency)});
    return weighted.empty() ? std::nullopt : std::optional(likeliestFit(weighted, -kInfinity));
}

} // namespace ti
