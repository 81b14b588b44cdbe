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
/// Recipes that agree within this many levels differ less than two images do. Only extremes at exactly 0 and 255 tell
/// such neighbours apart.
constexpr double kNeighbouring = 36;

struct Candidate {
    const Hypothesis* hypothesis;
    ImpliedImage image;
    double logWeight;
};

/// The candidates which, when undone, leave the values within an image's range.
std::vector<Candidate> plausibleCandidates(const Bounds& bounds, std::span<const Hypothesis> candidates,
                                           double leastFrequency) {
    std::vector<Candidate> plausible;
    for (const Hypothesis& hypothesis : candidates) {
        if (hypothesis.recipe.frequency < leastFrequency || !bounds.canTest(hypothesis.stored))
            continue;
        const ImpliedImage image = ImpliedImage::by(hypothesis.stored, bounds);
        // Jitter clamps at 1, which an image that was divided by 255 again never reaches.
        if (image.staysWithin(hypothesis.fault == ValueFault::ScaledBefore ? kWhite : kOvershoot))
            plausible.push_back({&hypothesis, image, image.logDensity + std::log(hypothesis.frequency())});
    }
    return plausible;
}

RecipeFit fitOf(std::span<const Candidate> plausible, double logOtherwise, double mostConfident) {
    std::vector<WeightedHypothesis> weighted;
    for (const Candidate& candidate : plausible)
        weighted.push_back({candidate.hypothesis, candidate.logWeight});
    RecipeFit fit = likeliestFit(weighted, logOtherwise);
    fit.confidence *= mostConfident;
    fit.imageNetConfidence *= mostConfident;
    return fit;
}

/// An ImageNet-normalized image that falls short of black and white looks like a CLIP-normalized one that reaches both.
/// Such a tie goes to the commoner recipe.
void preferCommonerNeighbours(std::vector<Candidate>& plausible) {
    // Neighbouring recipes with the same fault have quantization steps within this factor.
    constexpr double kSimilarStep = 1.6;
    const Candidate best = std::ranges::max(plausible, {}, &Candidate::logWeight);
    for (Candidate& other : plausible) {
        const Hypothesis& commoner = *other.hypothesis;
        const double steps = commoner.stored.deviation[0] / best.hypothesis->stored.deviation[0];
        const bool neighbours = commoner.fault == best.hypothesis->fault && std::max(steps, 1 / steps) < kSimilarStep &&
                                commoner.recipe.scaling.distanceTo(best.hypothesis->recipe.scaling) < kNeighbouring;
        if (neighbours && !best.image.hitsEnds() && commoner.frequency() > best.hypothesis->frequency())
            other.logWeight = best.image.logDensity + std::log(commoner.frequency());
    }
}

/// Whether the image is plausibly just dark. Any small values fit a centred recipe as a flat grey image, so a narrow
/// range counts only near black.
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
bool outweighs(const Candidate& fault, std::span<const Candidate> healthy, const Bounds& bounds) {
    // The log odds that a fault needs against a healthy recipe that implies a flat image, or an ordinary image.
    constexpr double kAgainstFlat = 3;
    constexpr double kAgainstOrdinary = 10;

    // Unlisted or per-image constants leave a std near 1 or below, whereas standardizing twice leaves a std near 4.
    constexpr double kWidestUnlisted = 1.6;
    const bool tooWide = fault.hypothesis->fault == ValueFault::StandardizedTwice &&
                         pooled(bounds.channels).deviation() > kWidestUnlisted;
    double bestOtherWeight = tooWide ? -kInfinity : logDensityOfUnlisted(bounds);
    // These two faults leave values that other constants, jitter or linear light would give too.
    const ValueFault kind = fault.hypothesis->fault;
    bool ordinary = kind == ValueFault::ConstantsSwapped || kind == ValueFault::MixedUnits;
    // Off the quantization grid, pixels times 255 cannot be told from a 16-bit image.
    if (kind == ValueFault::ScaledUp && fault.hypothesis->recipe.isPixels())
        return false;
    for (const Candidate& candidate : healthy) {
        bestOtherWeight = std::max(bestOtherWeight, candidate.logWeight);
        ordinary = ordinary || candidate.image.widest > kOrdinaryRange;
    }
    if (!ordinary)
        return healthy.empty() || fault.logWeight - bestOtherWeight > kAgainstFlat;
    return (fault.image.hitsEnds() || bounds.images >= kSeveralImages) &&
           fault.logWeight - bestOtherWeight > kAgainstOrdinary;
}

/// Whether no healthy pipeline gives such values.
bool isProven(const Candidate& fault, const Bounds& bounds) {
    // Floats brightened by half without clipping stay under this.
    constexpr double kBeyondJitter = 1.55 * kWhite;
    // Standardized photos stay above the first limit, even with CIFAR's narrow std and overshoot. Photos with only
    // their mean subtracted stay above the second.
    constexpr double kBelowStandardized = -3.6;
    constexpr double kBelowCentred = -200;
    // A float resize leaves a saturated highlight within this many levels of the end.
    constexpr double kAtEnd = 3;
    const Hypothesis& hypothesis = *fault.hypothesis;
    if (!bounds.isColour())
        return hypothesis.fault == ValueFault::ScaledBefore && hypothesis.recipe.subtractsMean();
    const Moments values = pooled(bounds.channels);
    // An extreme near 0 or 255 is chance if other values lie beyond that range.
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
    // A recipe that is less common than CLIP's is named only if it puts the extremes exactly at 0 or 255.
    constexpr double kNamedUnproven = 0.3;
    std::vector<Candidate> plausible = plausibleCandidates(bounds, candidates, 0);
    std::erase_if(plausible, [](const Candidate& candidate) {
        const Recipe& recipe = candidate.hypothesis->recipe;
        // Recipes that only subtract a mean are far from every common recipe, and so cannot be confused with one.
        const bool rivalsCommonOnes = recipe.frequency < kNamedUnproven && recipe.standardizes();
        return !candidate.hypothesis->isHealthy() || (rivalsCommonOnes && !candidate.image.hitsEnds());
    });
    if (plausible.empty())
        return std::nullopt;
    if (bounds.images < kSeveralImages)
        preferCommonerNeighbours(plausible);
    const double unlisted = logDensityOfUnlisted(bounds);
    if (std::ranges::max(plausible, {}, &Candidate::logWeight).logWeight < unlisted)
        return std::nullopt;
    return fitOf(plausible, unlisted, kMostConfident);
}

std::optional<RecipeFit> fitFaultyBounds(const Bounds& bounds, std::span<const Hypothesis> candidates) {
    // With a fault, the bounds tell recipes apart even less well.
    constexpr double kMostConfident = 0.85;
    std::vector<Candidate> healthy;
    std::vector<Candidate> faulty;
    for (const Candidate& candidate : plausibleCandidates(bounds, candidates, kCommonRecipe)) {
        if (candidate.hypothesis->isHealthy())
            healthy.push_back(candidate);
        else if (isRestored(candidate.image))
            faulty.push_back(candidate);
    }
    if (faulty.empty() || std::ranges::any_of(healthy, isDarkImage, &Candidate::image))
        return std::nullopt;
    if (bounds.images < kSeveralImages)
        preferCommonerNeighbours(faulty);
    const Candidate& best = *std::ranges::max_element(faulty, {}, &Candidate::logWeight);
    if (!outweighs(best, healthy, bounds))
        return std::nullopt;
    RecipeFit fit = fitOf(faulty, -kInfinity, kMostConfident);
    fit.certain = isProven(best, bounds);
    return fit;
}

std::optional<AlternativeRecipe> findAlternativeRecipe(const Bounds& bounds, const Recipe& recipe) {
    // These log odds are about 8,000 to 1. Low-contrast images give a wrong recipe log odds of up to 7.
    constexpr double kEvident = 9;
    constexpr double kWorthMentioning = 2;

    if (!bounds.canTest(recipe.scaling))
        return std::nullopt;
    std::vector<Hypothesis> candidates = faultyForms(recipe);
    std::ranges::copy_if(allHypotheses(), std::back_inserter(candidates), &Hypothesis::isHealthy);
    std::vector<Candidate> plausible = plausibleCandidates(bounds, candidates, kCommonRecipe);
    std::erase_if(plausible, [](const Candidate& candidate) { return candidate.image.widest < kOrdinaryRange; });
    if (plausible.empty())
        return std::nullopt;
    const Candidate& best = *std::ranges::max_element(plausible, {}, &Candidate::logWeight);
    const ImpliedImage own = ImpliedImage::by(recipe.scaling, bounds);
    const double odds = best.logWeight - own.logDensity;
    // Noise that is added without a clamp spreads the values as a recipe with a smaller std would.
    const bool alike =
        best.hypothesis->stored.distanceTo(recipe.scaling) < kNeighbouring || !own.staysWithin(kOvershoot);
    const bool evident = odds > kEvident && (!alike || best.image.hitsEnds());
    return odds > kWorthMentioning ? std::optional(AlternativeRecipe{*best.hypothesis, evident}) : std::nullopt;
}

} // namespace ti
