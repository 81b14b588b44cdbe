#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"

namespace ti {
namespace {

/// Rarer recipes are too many to tell apart by bounds, and would match other values by chance.
constexpr double kCommonRecipe = 0.04;
/// An image that uses this many levels is an ordinary one, which needs no fault to explain it.
constexpr double kOrdinaryRange = 100;

/// One image may happen to span any range; several together reach black and white.
constexpr Index kSeveralImages = 4;
/// Recipes that agree within this many levels differ less than two images do, so only exact ends part them.
constexpr double kNeighbouring = 36;

struct Reading {
    const Hypothesis* hypothesis;
    ImpliedImage image;
    double logWeight;
};

/// The candidates that leave the values within an image's range.
std::vector<Reading> readingsOf(const Bounds& bounds, std::span<const Hypothesis> candidates, double leastFrequency) {
    std::vector<Reading> readings;
    for (const Hypothesis& hypothesis : candidates) {
        if (hypothesis.recipe.frequency < leastFrequency || !bounds.bearOn(hypothesis.stored))
            continue;
        const ImpliedImage image = ImpliedImage::by(hypothesis.stored, bounds);
        // Jitter clamps at 1, which an image that was divided by 255 again never reaches.
        if (image.staysWithin(hypothesis.fault == ValueFault::ScaledBefore ? kWhite : kOvershoot))
            readings.push_back({&hypothesis, image, image.logDensity + std::log(hypothesis.frequency())});
    }
    return readings;
}

RecipeFit fitOf(std::span<const Reading> readings, double logOtherwise, double mostConfident) {
    std::vector<Weighed> weighed;
    for (const Reading& reading : readings)
        weighed.push_back({reading.hypothesis, reading.logWeight});
    RecipeFit fit = heaviest(weighed, logOtherwise);
    fit.confidence *= mostConfident;
    fit.imageNetConfidence *= mostConfident;
    return fit;
}

/// An ImageNet image that falls short of black and white looks like one of CLIP's that reaches both. That is a tie,
/// which goes to the commoner recipe.
void tieNeighbours(std::vector<Reading>& readings) {
    // Applied in the same way, neighbours give steps within this factor.
    constexpr double kSameWay = 1.6;
    const Reading best = std::ranges::max(readings, {}, &Reading::logWeight);
    for (Reading& other : readings) {
        const Hypothesis& commoner = *other.hypothesis;
        const double steps = commoner.stored.deviation[0] / best.hypothesis->stored.deviation[0];
        const bool neighbours = commoner.fault == best.hypothesis->fault && std::max(steps, 1 / steps) < kSameWay &&
                                commoner.recipe.scaling.distanceTo(best.hypothesis->recipe.scaling) < kNeighbouring;
        if (neighbours && !best.image.hitsEnds() && commoner.frequency() > best.hypothesis->frequency())
            other.logWeight = best.image.logDensity + std::log(commoner.frequency());
    }
}

/// Any small values fit a centred recipe as a flat grey image, so a narrow range is an image only near black.
bool isDarkImage(const ImpliedImage& image) {
    // A healthy recipe that implies this many levels explains the values well enough.
    constexpr double kDarkestImage = 2.5;
    // A dark image starts between these levels: at black, or a little above it.
    constexpr double kBelowBlack = -1;
    constexpr double kNearBlack = 8;
    return image.levels.min < kNearBlack && image.levels.min > kBelowBlack && image.cast < image.range() &&
           image.widest > kDarkestImage;
}

/// A fault is only claimed if undoing it gives an image, and not a flat field with a few wild values.
bool isRestored(const ImpliedImage& image) {
    constexpr double kLeastRange = 60;
    constexpr double kLeastDeviation = 6;
    return image.range() + image.rounding >= kLeastRange && image.cast < kOrdinaryRange &&
           image.levels.deviation() + image.rounding >= kLeastDeviation;
}

/// Whether a fault explains the values so much better than every healthy recipe that it is worth naming.
bool outweighs(const Reading& fault, std::span<const Reading> healthy, const Bounds& bounds) {
    // The logarithm of the odds that it takes against a flat image, and against an ordinary one.
    constexpr double kAgainstFlat = 3;
    constexpr double kAgainstOrdinary = 10;

    // Unlisted constants, or an image's own, leave a std near 1 or below, and standardizing twice one near 4.
    constexpr double kWidestUnlisted = 1.6;
    const bool tooWide = fault.hypothesis->fault == ValueFault::StandardizedTwice &&
                         pooled(bounds.channels).deviation() > kWidestUnlisted;
    double rival = tooWide ? -kInfinity : logDensityOfUnlisted(bounds);
    // These leave values that other constants, jitter or linear light would give too.
    const ValueFault kind = fault.hypothesis->fault;
    bool ordinary = kind == ValueFault::ConstantsSwapped || kind == ValueFault::MixedUnits;
    // Off the grid, pixels times 255 are 16-bit samples.
    if (kind == ValueFault::ScaledUp && fault.hypothesis->recipe.isPixels())
        return false;
    for (const Reading& reading : healthy) {
        rival = std::max(rival, reading.logWeight);
        ordinary = ordinary || reading.image.widest > kOrdinaryRange;
    }
    if (!ordinary)
        return healthy.empty() || fault.logWeight - rival > kAgainstFlat;
    return (fault.image.hitsEnds() || bounds.images >= kSeveralImages) && fault.logWeight - rival > kAgainstOrdinary;
}

/// Whether no healthy pipeline gives such values.
bool isProven(const Reading& fault, const Bounds& bounds) {
    // Floats brightened by half without clipping stay under this.
    constexpr double kBeyondJitter = 1.55 * kWhite;
    // Standardized photos stay above the first, even with CIFAR's narrow std and overshoot, and centred ones above
    // the second.
    constexpr double kBelowStandardized = -3.6;
    constexpr double kBelowCentred = -200;
    // A float resize leaves a saturated highlight within this many levels of the end.
    constexpr double kAtEnd = 3;
    const Hypothesis& hypothesis = *fault.hypothesis;
    if (!bounds.isColour())
        return hypothesis.fault == ValueFault::ScaledBefore && hypothesis.recipe.subtractsMean();
    const Moments values = pooled(bounds.channels);
    // An end that other values pass was met by chance.
    const bool touchesEnd = fault.image.nearestEnd < kAtEnd + fault.image.rounding && fault.image.staysWithin(kAtEnd);
    switch (hypothesis.fault) {
    case ValueFault::ScaledBefore: return true;
    case ValueFault::ScaledAfter: return values.min < 0;
    case ValueFault::NotScaled: return values.max > kBeyondJitter;
    case ValueFault::ScaledUp: return values.min < kBelowCentred;
    case ValueFault::StandardizedTwice: return values.min < kBelowStandardized || touchesEnd;
    case ValueFault::StdInverted: return touchesEnd || (values.min < 0 && fault.image.range() > kWhite / 2);
    default: return fault.image.hitsEnds();
    }
}

} // namespace

std::optional<RecipeFit> fitBounds(const Bounds& bounds, std::span<const Hypothesis> candidates) {
    // Bounds cannot rule out unlisted constants near a listed recipe's.
    constexpr double kMostConfident = 0.95;
    // A recipe that is less common than CLIP's is named only by ends that it hits exactly.
    constexpr double kNamedUnproven = 0.3;
    std::vector<Reading> readings = readingsOf(bounds, candidates, 0);
    std::erase_if(readings, [](const Reading& reading) {
        const Recipe& recipe = reading.hypothesis->recipe;
        // Those that only subtract are far from any common one, and so take nothing from it.
        const bool rivalsCommonOnes = recipe.frequency < kNamedUnproven && recipe.standardizes();
        return !reading.hypothesis->isHealthy() || (rivalsCommonOnes && !reading.image.hitsEnds());
    });
    if (readings.empty())
        return std::nullopt;
    if (bounds.images < kSeveralImages)
        tieNeighbours(readings);
    const double unlisted = logDensityOfUnlisted(bounds);
    if (std::ranges::max(readings, {}, &Reading::logWeight).logWeight < unlisted)
        return std::nullopt;
    return fitOf(readings, unlisted, kMostConfident);
}

std::optional<RecipeFit> fitFaultyBounds(const Bounds& bounds, std::span<const Hypothesis> candidates) {
    // A fault leaves the bounds even less to tell recipes apart by.
    constexpr double kMostConfident = 0.85;
    std::vector<Reading> healthy;
    std::vector<Reading> faulty;
    for (const Reading& reading : readingsOf(bounds, candidates, kCommonRecipe)) {
        if (reading.hypothesis->isHealthy())
            healthy.push_back(reading);
        else if (isRestored(reading.image))
            faulty.push_back(reading);
    }
    if (faulty.empty() || std::ranges::any_of(healthy, isDarkImage, &Reading::image))
        return std::nullopt;
    if (bounds.images < kSeveralImages)
        tieNeighbours(faulty);
    const Reading& best = *std::ranges::max_element(faulty, {}, &Reading::logWeight);
    if (!outweighs(best, healthy, bounds))
        return std::nullopt;
    RecipeFit fit = fitOf(faulty, -kInfinity, kMostConfident);
    fit.certain = isProven(best, bounds);
    return fit;
}

std::optional<AlternativeRecipe> findAlternativeRecipe(const Bounds& bounds, const Recipe& recipe) {
    // The logarithm of the odds, about 8,000 to 1. Low-contrast images give another recipe up to 7.
    constexpr double kEvident = 9;
    constexpr double kWorthMentioning = 2;

    if (!bounds.bearOn(recipe.scaling))
        return std::nullopt;
    std::vector<Hypothesis> candidates = faultyForms(recipe);
    std::ranges::copy_if(allHypotheses(), std::back_inserter(candidates), &Hypothesis::isHealthy);
    std::vector<Reading> readings = readingsOf(bounds, candidates, kCommonRecipe);
    std::erase_if(readings, [](const Reading& reading) { return reading.image.widest < kOrdinaryRange; });
    if (readings.empty())
        return std::nullopt;
    const Reading& best = *std::ranges::max_element(readings, {}, &Reading::logWeight);
    const ImpliedImage own = ImpliedImage::by(recipe.scaling, bounds);
    const double odds = best.logWeight - own.logDensity;
    // Noise that is added without a clamp spreads the values as a recipe with a smaller std would.
    const bool alike =
        best.hypothesis->stored.distanceTo(recipe.scaling) < kNeighbouring || !own.staysWithin(kOvershoot);
    const bool evident = odds > kEvident && (!alike || best.image.hitsEnds());
    return odds > kWorthMentioning ? std::optional(AlternativeRecipe{*best.hypothesis, evident}) : std::nullopt;
}

} // namespace ti
