#include "core/meaning/recipes/bounds.hpp"

#include "core/meaning/content.hpp"
#include "core/meaning/recipes/value_sample.hpp"
#include "core/platform/parallel.hpp"

namespace ti {
namespace {

/// The extremes of the three channels are correlated, so each counts as this share of an independent observation.
constexpr double kChannelIndependence = 0.6;
/// How far float32 rounding can move an extreme, in levels.
constexpr double kArithmeticError = 0.02;
/// Keeps a logarithm finite.
constexpr double kLeastDensity = 1e-300;

/// Where one kind of pipeline leaves an image's extremes. `prior` is the share of pipelines of that kind. The other
/// fields are the shares of extremes that are at 0 or 255, close to them, well inside, and outside.
struct ExtremesModel {
    double prior;
    double saturated;
    double close;
    double inside;
    double outside;
};

/// The first model is for bilinear filters and clamps, which stay within 0..255. The second is for bicubic filters and
/// unclamped jitter, which overshoot both ends at once.
constexpr std::array kExtremesModels{
    ExtremesModel{.prior = 0.8, .saturated = 0.33, .close = 0.36, .inside = 0.3, .outside = 0.01},
    ExtremesModel{.prior = 0.2, .saturated = 0, .close = 0.2, .inside = 0.25, .outside = 0.55}};

/// The probability density of `gap`, the distance in levels by which a channel's extreme stops short of 0 or 255.
double gapDensity(double gap, double rounding, double images, const ExtremesModel& model) {
    // How far, in levels, an extreme lies from the end on average.
    constexpr double kCloseGap = 6;
    constexpr double kInsideGap = 70;
    constexpr double kOutsideGap = kOvershoot / 5;
    constexpr double kJitterShare = 0.1; // Jitter with no clamp goes much further out than a filter does.
    const auto exponential = [](double distance, double scale) { return std::exp(-distance / scale) / scale; };
    if (gap < -rounding)
        return model.outside *
               ((1 - kJitterShare) * exponential(-gap, kOutsideGap) + kJitterShare * exponential(-gap, kInsideGap));
    const double spike = gap <= rounding ? model.saturated / (2 * rounding) : 0;
    return spike + model.close * exponential(std::abs(gap), kCloseGap / std::sqrt(images)) +
           model.inside / std::sqrt(images) * exponential(std::abs(gap), kInsideGap);
}

/// The log density of the image's mean and colour cast, relative to the likeliest mean with no cast.
double logDensityOfColour(const ImpliedImage& image) {
    // Photos have a mean of 115 +- 40 levels; a wider curve leaves room for night scenes and documents.
    constexpr double kPhotoMean = 115;
    constexpr double kPhotoMeanSpread = 60;
    // How far, in levels, a photo's channel means lie from each other on average.
    constexpr double kUsualCast = 25;
    const double z = (image.levels.mean - kPhotoMean) / kPhotoMeanSpread;
    return -z * z / 2 - image.cast / kUsualCast;
}

} // namespace

Bounds Bounds::of(const ImageView& view, const Statistics& statistics, std::span<const Index> items, DType precision) {
    // Among this many photos, some reach black and white.
    constexpr Index kMostImages = 32;
    std::vector<Content> contents(std::min(std::ssize(items), kMostImages));
    parallelFor(std::ssize(contents), {}, [&](Index number) {
        const Index item = items[spread(number, std::ssize(contents), std::ssize(items))];
        contents[number] = Content::of(view.item(item), statistics.item(item));
    });
    Bounds bounds{std::vector<Moments>(recipeChannels(view)), std::ssize(contents), precision};
    for (const Content& content : contents)
        for (std::size_t c = 0; c < bounds.channels.size(); ++c)
            bounds.channels[c].merge(bounds.isColour() ? content.moments[c] : pooled(content.moments));
    bounds.hasNoise = std::ranges::any_of(contents, &Content::hasNoise);
    if (std::ranges::count(bounds.channels, 0, &Moments::count) > 0)
        bounds.channels.clear();
    return bounds;
}

double Bounds::widest() const {
    double largest = 0;
    for (const Moments& values : channels)
        largest = std::max(largest, values.max - values.min);
    return largest;
}

ImpliedImage ImpliedImage::by(const Scaling& scaling, const Bounds& bounds) {
    const double independence = bounds.isColour() ? kChannelIndependence : 1;
    ImpliedImage image;
    std::array<double, kExtremesModels.size()> logDensities{};
    std::vector<double> means;
    for (Index c = 0; c < std::ssize(bounds.channels); ++c) {
        const Moments& values = bounds.channels[c];
        const double deviation = scaling.deviationOf(c);
        const Moments levels{.count = values.count,
                             .min = scaling.level(c, values.min),
                             .max = scaling.level(c, values.max),
                             .mean = scaling.level(c, values.mean),
                             .squaredDeviations = values.squaredDeviations * deviation * deviation};
        const double largest = std::max(std::abs(values.min), std::abs(values.max));
        const double rounding = kArithmeticError + deviation * spacingAt(bounds.precision, largest);
        for (const double gap : {levels.min, kWhite - levels.max}) {
            for (std::size_t model = 0; model < kExtremesModels.size(); ++model) {
                const double density =
                    gapDensity(gap, rounding, static_cast<double>(bounds.images), kExtremesModels[model]);
                logDensities[model] += independence * std::log(density * deviation + kLeastDensity);
            }
            image.nearestEnd = std::min(image.nearestEnd, std::abs(gap));
            image.endsHit += std::abs(gap) <= rounding ? 1 : 0;
        }
        image.rounding = std::max(image.rounding, rounding);
        image.widest = std::max(image.widest, levels.max - levels.min);
        image.levels.merge(levels);
        means.push_back(levels.mean);
    }
    for (const double mean : means)
        image.cast = std::max(image.cast, std::abs(mean - image.levels.mean));
    for (std::size_t model = 0; model < kExtremesModels.size(); ++model)
        logDensities[model] += std::log(kExtremesModels[model].prior);
    image.logDensity = std::ranges::max(logDensities) + logDensityOfColour(image);
    return image;
}

bool ImpliedImage::staysWithin(double overshoot) const {
    return levels.min >= -overshoot - rounding && levels.max <= kWhite + overshoot + rounding;
}

bool ImpliedImage::fillsRange() const {
    // Nine photos in ten span this many levels.
    constexpr double kUsualRange = 215;
    return hitsEnds() || (range() > kUsualRange && levels.min >= -rounding && levels.max <= kWhite + rounding);
}

double logDensityOfUnlisted(const Bounds& bounds) {
    // All unlisted constants together are about as common as CLIP's.
    constexpr double kUnlistedFrequency = 0.3;
    // Each extreme could then lie anywhere within about the values' own range.
    const Moments all = pooled(bounds.channels);
    const double extremes = bounds.isColour() ? 6 * kChannelIndependence : 2;
    return std::log(kUnlistedFrequency) - extremes * std::log(std::max(all.max - all.min, 1.0));
}

} // namespace ti
