#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

#include <numeric>

namespace ti {
namespace {

/// For each channel, the share of the sampled values that equal its lowest, and its highest.
struct ExtremeShares {
    std::vector<double> low;
    std::vector<double> high;

    explicit ExtremeShares(const ValueSample& sample) {
        // The sample counts each extreme once more than it was drawn.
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

/// Whether the pixels below the maximum form areas. Those of a page or a drawing form thin strokes.
bool hasAreasBelowMaximum(const ItemCase& item) {
    constexpr Index kSamples = 4096;
    constexpr Index kWidestStroke = 3;
    const ImageView& view = item.view;
    const auto isBelow = [&](Index y, Index x) { return view.at(0, y, x) < item.moments[0].max; };
    Index below = 0;
    Index inside = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index y = kWidestStroke + scatter(number, view.height() - 2 * kWidestStroke);
        const Index x = kWidestStroke + scatter(number + kSamples, view.width() - 2 * kWidestStroke);
        if (!isBelow(y, x))
            continue;
        ++below;
        const bool isSurrounded = isBelow(y - kWidestStroke, x) && isBelow(y + kWidestStroke, x) &&
                                  isBelow(y, x - kWidestStroke) && isBelow(y, x + kWidestStroke);
        inside += isSurrounded ? 1 : 0;
    }
    return 3 * inside > below;
}

/// Whether nearly all values equal the maximum, in an image that is no page, drawing or mask.
bool isSaturated(const ExtremeShares& shares, const ItemCase& item) {
    constexpr double kNearlyAll = 0.98;
    constexpr double kMost = 0.88;
    constexpr double kUnevenRest = 1.5;
    const auto [least, most] = std::ranges::minmax(shares.high);
    if (meanShare(shares.high) <= kMost)
        return false;
    if (isGrey(item.view, item.moments))
        return least > kNearlyAll && item.sample.channels[0].size() > 2 && hasAreasBelowMaximum(item);
    return meanShare(shares.high) > kNearlyAll || 1 - least > kUnevenRest * (1 - most);
}

/// The known recipe on whose quantization grid the values lie once the minimum and maximum are left out. That shows a
/// clamp which cut the recipe's range short.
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
    if (!fit || !fit->exact || !fit->hypothesis.isHealthy() || !fit->recipe().standardizes())
        return std::nullopt;
    return fit->recipe();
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
    // The quick pass over an item samples too few values.
    if (!item.thorough || !isImageSized(item.view))
        return;
    const ExtremeShares shares(sample);
    const double low = meanShare(shares.low);
    const double high = meanShare(shares.high);
    const std::vector facts{Fact::share("at_min", low), Fact::share("at_max", high)};
    if (isSaturated(shares, item)) {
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
    const bool hasFewValues = sample.distinct() < kFewestValues * std::ssize(sample.channels);
    const bool piledUp = atBothEnds || std::max(low, high) >= kOneEnd;
    // Padding also puts many pixels at one value, and grey scans are windowed on purpose.
    if (item.border || hasFewValues || !piledUp || isGrey(item.view, item.moments))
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

/// A saturating cast, or nan_to_num after an overflow, leaves the largest float16 in place of anything larger.
void detectClampAtFloat16(TensorCase& whole) {
    constexpr double kLargestFloat16 = 65504;
    const Inspection& inspection = whole.inspection;
    if (!isFloat(inspection.tensor.dtype()) || inspection.statistics.all.max != kLargestFloat16)
        return;
    std::vector<Index> items = countingUp(inspection.statistics.itemsKept());
    std::erase_if(items, [&](Index item) { return pooled(inspection.statistics.item(item)).max != kLargestFloat16; });
    std::erase_if(whole.batch.findings, [](const Finding& finding) { return finding.id == FindingId::Clipped; });
    whole.report(
        {.id = FindingId::Clipped,
         .title = "the values seem to be cut off at the limit of float16",
         .evidence = {"the maximum is exactly {max}, the largest number that float16 holds.",
                      {Fact::number("max", kLargestFloat16, 5)}},
         .fix = Action::advice("Scale the values down before converting them to float16, or keep them in float32.",
                               "Float16 holds no number above 65504, so 16-bit samples do not fit into it."),
         .items = items});
}

} // namespace

const Detectors detectors::kClipped{
    .item = ItemDetector{ItemScope::Image, kPhotographs, detectClipped},
    .tensor = TensorDetector{TensorScope::Values, kImages | kMeasurements, detectClampAtFloat16}};

} // namespace ti
