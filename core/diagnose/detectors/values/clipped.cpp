#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

#include <numeric>

namespace ti {
namespace {

/// For each channel, the share of the sampled values that equal its lowest, and its highest.
struct Ends {
    std::vector<double> low;
    std::vector<double> high;

    explicit Ends(const ValueSample& sample) {
        // The extremes are listed once more than they were sampled.
        const auto shareOf = [&](const ValueSample::Value& end) {
            return static_cast<double>(end.count - 1) / static_cast<double>(sample.pixels);
        };
        for (const auto& values : sample.channels) {
            low.push_back(values.empty() ? 0 : shareOf(values.front()));
            high.push_back(values.empty() ? 0 : shareOf(values.back()));
        }
    }
};

double meanShare(const std::vector<double>& shares) {
    return std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
}

/// Whether next to nothing is left below the highest value. A page is mostly white too, but its ink is in all channels.
bool isBurntOut(const Ends& ends, const ItemCase& item) {
    constexpr double kNearlyAll = 0.98;
    constexpr double kMost = 0.88;
    constexpr double kUnevenRest = 1.5;
    const auto [least, most] = std::ranges::minmax(ends.high);
    // A mask has two values, and may be nearly full.
    if (item.view.channels() == 1)
        return least > kNearlyAll && item.sample.distinct() > 2;
    return meanShare(ends.high) > kNearlyAll || (meanShare(ends.high) > kMost && 1 - least > kUnevenRest * (1 - most));
}

/// The listed recipe on whose grid the values between the two ends sit, if an end cuts that recipe's range short.
std::optional<Recipe> recipeInsideClamp(const ItemCase& item) {
    if (item.fit && !item.fit->recipe().isCustom())
        return std::nullopt;
    ValueSample inside = item.sample;
    for (auto& values : inside.channels) {
        if (std::ssize(values) < kFewValues)
            return std::nullopt;
        values.pop_back();
        values.erase(values.begin());
    }
    const std::optional<RecipeFit> fit = fitGrid(inside, allHypotheses());
    return fit && fit->exact && fit->hypothesis.isHealthy() && fit->recipe().standardizes()
               ? std::optional(fit->recipe())
               : std::nullopt;
}

void detectClipped(ItemCase& item) {
    // Photos with a white background or a black sky reach one end. A third at one end and a tenth at the other,
    // or half at one end with no gap before it, is the mark of a clamp.
    constexpr double kBothEnds = 0.1;
    constexpr double kTogether = 0.35;
    constexpr double kOneEnd = 0.5;
    // Doubling a photo's contrast seldom puts this share at the two ends; a clamp after standardizing mostly does.
    constexpr double kBeyondContrast = 0.6;
    constexpr Index kFewestValues = 48; // Per channel; line art and masks have fewer.
    const ValueSample& sample = item.sample;
    // A quick look samples too few values.
    if (!item.thorough || !isImageSized(item.view))
        return;
    const Ends ends(sample);
    const double low = meanShare(ends.low);
    const double high = meanShare(ends.high);
    const std::vector facts{Fact::share("at_min", low), Fact::share("at_max", high)};
    if (isBurntOut(ends, item)) {
        item.report(
            {.id = FindingId::Clipped,
             .title = "nearly every value is at the top of its range",
             .evidence = {"about {at_max} of the values equal the maximum, so the image is all but gone.", facts},
             .fix = Action::advice("Scale the values into range before the step that clamps them.",
                                   "16-bit images are cut off at 255, and ColorJitter cuts floats off at 1."),
             .form = 1});
        return;
    }
    const Action unclamping =
        Action::advice("Check for a clamp in the wrong units.", "Clamp to 0..1 before standardizing, never after.");
    if (const std::optional<Recipe> recipe = low + high > kBothEnds ? recipeInsideClamp(item) : std::nullopt) {
        Evidence evidence{"about {at_min} of the values equal the minimum and {at_max} the maximum", facts};
        evidence.add(", and those between follow {recipe}, which would take them further.",
                     {Fact::recipe("recipe", *recipe)});
        item.report({.id = FindingId::Clipped,
                     .title = "the values were likely clamped after standardizing",
                     .evidence = evidence,
                     .fix = unclamping,
                     .form = 2});
        return;
    }
    const bool atBothEnds = std::min(low, high) >= kBothEnds && low + high >= kTogether;
    // Padding is one value too.
    if (item.border || item.view.channels() == 1 || sample.distinct() < kFewestValues * std::ssize(sample.channels) ||
        (std::max(low, high) < kOneEnd && !atBothEnds))
        return;
    const bool routine = !atBothEnds || low + high < kBeyondContrast;
    item.report({.id = FindingId::Clipped,
                 .title = "many values sit at the ends of their range",
                 .evidence = {"about {at_min} of the values equal the minimum and {at_max} the maximum. A plain "
                              "background does this too.",
                              facts},
                 .fix = unclamping,
                 .routine = routine,
                 .form = routine ? 0 : 2});
}

} // namespace

const Detectors detectors::kClipped{.item = ItemDetector{ItemScope::Image, kPhotographs, detectClipped}};

} // namespace ti
