#include "core/meaning/recipes/recipe_fit.hpp"

#include <numbers>

// Once a float resize, mixup or noise has erased the grid, a recipe still implies a picture: its extremes should lie
// at or inside 0 and 255, and its mean and contrast should be a photo's.
namespace ti {
namespace {

/// The channels' extremes rise and fall together, so each of three counts as this much of a witness.
constexpr double kChannelIndependence = 0.6;
/// Photos have a mean of 115 +- 40 levels; a wider curve leaves room for night scenes and documents.
constexpr double kPhotoMean = 115;
constexpr double kPhotoMeanSpread = 60;
/// How far, in levels, a photo's channel means lie from each other on average.
constexpr double kUsualCast = 25;
/// What float32 arithmetic moves an extreme by, in levels.
constexpr double kArithmeticError = 0.02;
/// Keeps a logarithm finite.
constexpr double kLeastDensity = 1e-300;

double logNormal(double value, double mean, double deviation) {
    const double z = (value - mean) / deviation;
    return -z * z / 2 - std::log(deviation * std::sqrt(2 * std::numbers::pi));
}

/// The density of the distance, in levels, from a channel's extreme in to the end of the range.
double gapDensity(double gap, double rounding, double pictures) {
    // Shares of photos that saturate, come close, stay well inside, and overshoot.
    constexpr double kSaturated = 0.3;
    constexpr double kClose = 0.35;
    constexpr double kInside = 0.3;
    constexpr double kOutside = 0.05;
    // How far, in levels, each of the last three lies from the end on average.
    constexpr double kCloseGap = 6;
    constexpr double kInsideGap = 70;
    constexpr double kOutsideGap = kOvershoot / 4;
    const auto exponential = [](double distance, double scale) { return std::exp(-distance / scale) / scale; };
    const double spike = std::abs(gap) <= rounding ? kSaturated / (2 * rounding) : 0;
    if (gap < -rounding)
        return kOutside * exponential(-gap, kOutsideGap);
    return spike + kClose * exponential(std::abs(gap), kCloseGap / std::sqrt(pictures)) +
           kInside / std::sqrt(pictures) * exponential(std::abs(gap), kInsideGap);
}

struct Implied {
    Moments levels;  ///< Pooled over the channels.
    double cast = 0; ///< The largest distance of a channel's mean from the pooled one.
    double nearestEnd = kInfinity;
    double rounding = 0;
    double logDensity = 0; ///< Of the extremes and the cast, in the tensor's units.
};

Implied impliedBy(const Scaling& scaling, std::span<const Moments> channels, double pictures, DType precision) {
    Implied implied;
    std::vector<double> means;
    for (Index c = 0; c < std::ssize(channels); ++c) {
        const Moments& values = channels[c];
        const double s = scaling.deviationOf(c);
        const Moments levels{.count = values.count,
                             .min = scaling.level(c, values.min),
                             .max = scaling.level(c, values.max),
                             .mean = scaling.level(c, values.mean),
                             .squaredDeviations = values.squaredDeviations * s * s};
        const double rounding =
            kArithmeticError + s * spacingAt(precision, std::max(std::abs(values.min), std::abs(values.max)));
        const double independence = channels.size() == 1 ? 1 : kChannelIndependence;
        for (const double gap : {levels.min, kWhite - levels.max}) {
            implied.logDensity += independence * std::log(gapDensity(gap, rounding, pictures) * s + kLeastDensity);
            implied.nearestEnd = std::min(implied.nearestEnd, std::abs(gap));
        }
        implied.rounding = std::max(implied.rounding, rounding);
        implied.levels.merge(levels);
        means.push_back(levels.mean);
    }
    for (const double mean : means)
        implied.cast = std::max(implied.cast, std::abs(mean - implied.levels.mean));
    implied.logDensity += logNormal(implied.levels.mean, kPhotoMean, kPhotoMeanSpread) -
                          logNormal(0, 0, kPhotoMeanSpread) - implied.cast / kUsualCast;
    return implied;
}

bool staysInRange(const Implied& implied) {
    return implied.levels.min >= -kOvershoot - implied.rounding &&
           implied.levels.max <= kWhite + kOvershoot + implied.rounding;
}

/// The colour channels, or all others pooled; nothing if one has no finite value.
std::vector<Moments> recipeMoments(std::span<const Moments> channels) {
    const bool colour = hasColourCount(std::ssize(channels));
    std::vector<Moments> kept =
        colour ? std::vector(channels.begin(), channels.begin() + 3) : std::vector{pooled(channels)};
    return std::ranges::any_of(kept, [](const Moments& values) { return values.count == 0; }) ? std::vector<Moments>{}
                                                                                              : kept;
}

/// Whether the values are so far from every healthy recipe's that scale alone proves the fault.
bool isProvenByScale(const Hypothesis& hypothesis, const Implied& implied, const Moments& values, bool colour) {
    // Floats brightened by half without clipping stay under this.
    constexpr double kBeyondJitter = 1.55 * kWhite;
    // Standardized photos stay above this, even with CIFAR's narrow std and overshoot.
    constexpr double kBelowStandardized = -3.6;
    // A float resize leaves a saturated highlight within this many levels of the end.
    constexpr double kAtEnd = 3;
    const bool touchesEnd = implied.nearestEnd < kAtEnd + implied.rounding;
    switch (hypothesis.fault) {
    case ValueFault::ScaledBefore: return colour || hypothesis.recipe.subtractsMean();
    case ValueFault::ScaledAfter: return colour && values.min < 0;
    case ValueFault::NotScaled: return colour && values.max > kBeyondJitter;
    case ValueFault::StandardizedTwice: return colour && (values.min < kBelowStandardized || touchesEnd);
    default: return colour && touchesEnd;
    }
}

} // namespace

std::optional<RecipeFit> fitBounds(std::span<const Moments> channels, Index pictures, DType precision,
                                   std::span<const Hypothesis> candidates) {
    // Bounds cannot rule out unlisted constants near a listed recipe's.
    constexpr double kMostConfident = 0.95;
    // All unlisted constants together are about as common as CLIP's.
    constexpr double kUnlistedFrequency = 0.3;
    const std::vector<Moments> colours = recipeMoments(channels);
    if (colours.empty())
        return std::nullopt;
    std::vector<Weighed> weighed;
    for (const Hypothesis& hypothesis : candidates) {
        if (!hypothesis.isHealthy() || (colours.size() == 1 && !hypothesis.stored.isUniform()))
            continue;
        const Implied implied = impliedBy(hypothesis.stored, colours, static_cast<double>(pictures), precision);
        if (staysInRange(implied))
            weighed.push_back({&hypothesis, implied.logDensity + std::log(hypothesis.recipe.frequency)});
    }
    // With unlisted constants, each extreme could lie anywhere within about the values' own range.
    const Moments all = pooled(colours);
    const double extremes = colours.size() == 1 ? 2 : 6 * kChannelIndependence;
    const double unlisted = std::log(kUnlistedFrequency) - extremes * std::log(std::max(all.max - all.min, 1.0));
    if (weighed.empty() || std::ranges::max(weighed, {}, &Weighed::logWeight).logWeight < unlisted)
        return std::nullopt;
    RecipeFit fit = heaviest(weighed, unlisted);
    fit.confidence *= kMostConfident;
    fit.imageNetConfidence *= kMostConfident;
    return fit;
}

std::optional<RecipeFit> fitFaultyBounds(std::span<const Moments> channels, DType precision,
                                         std::span<const Hypothesis> candidates) {
    // A healthy recipe that implies a picture with this many levels explains the values well enough.
    constexpr double kDarkestPicture = 2.5;
    // A fault is only claimed if undoing it gives a picture that uses a good part of the range.
    constexpr double kRestoredRange = 100;
    // Rare recipes are too many to tell apart by bounds, and would match healthy values by chance.
    constexpr double kCommon = 0.04;
    // A dark picture starts between these levels: at black, or a little above it.
    constexpr double kBelowBlack = -1;
    constexpr double kNearBlack = 8;
    const std::vector<Moments> colours = recipeMoments(channels);
    if (colours.empty())
        return std::nullopt;
    const Moments all = pooled(colours);
    std::vector<Weighed> weighed;
    for (const Hypothesis& hypothesis : candidates) {
        if (hypothesis.recipe.frequency < kCommon || (colours.size() == 1 && !hypothesis.stored.isUniform()))
            continue;
        const Implied implied = impliedBy(hypothesis.stored, colours, 1, precision);
        const double range = implied.levels.max - implied.levels.min;
        if (!staysInRange(implied))
            continue;
        if (hypothesis.isHealthy()) {
            // Any small values fit a centred recipe as a flat grey picture, so a narrow range counts only near black.
            const bool dark =
                implied.levels.min < kNearBlack && implied.levels.min > kBelowBlack && implied.cast < range;
            double widest = 0;
            for (Index c = 0; c < std::ssize(colours); ++c)
                widest = std::max(widest, (colours[c].max - colours[c].min) * hypothesis.stored.deviationOf(c));
            if (widest > (dark ? kDarkestPicture : kRestoredRange / 2))
                return std::nullopt;
        } else if (range + implied.rounding >= kRestoredRange && implied.cast < kRestoredRange) {
            weighed.push_back({&hypothesis, implied.logDensity + std::log(hypothesis.recipe.frequency)});
        }
    }
    if (weighed.empty())
        return std::nullopt;
    // A fault leaves the bounds even less to tell recipes apart by.
    constexpr double kMostConfident = 0.85;
    RecipeFit fit = heaviest(weighed, -kInfinity);
    fit.confidence *= kMostConfident;
    fit.imageNetConfidence *= kMostConfident;
    fit.certain =
        isProvenByScale(fit.hypothesis, impliedBy(fit.stored(), colours, 1, precision), all, colours.size() == 3);
    return fit;
}

} // namespace ti
