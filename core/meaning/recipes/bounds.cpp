#include "core/meaning/recipes/bounds.hpp"

#include "core/base/parallel.hpp"
#include "core/meaning/content.hpp"
#include "core/meaning/recipes/value_sample.hpp"

namespace ti {
namespace {

/// The channels' extremes rise and fall together, so each of three counts as this much of a witness.
constexpr double kChannelIndependence = 0.6;
/// What float32 arithmetic moves an extreme by, in levels.
constexpr double kArithmeticError = 0.02;
/// Keeps a logarithm finite.
constexpr double kLeastDensity = 1e-300;

/// How the extremes of the images of one kind of pipeline lie against the ends of the range, as shares.
struct Habit {
    double pipelines;
    double saturated;
    double close;
    double inside;
    double outside;
};

/// Bilinear filters and clamps keep to the range. Bicubic ones, and jitter with no clamp, pass both ends at once.
constexpr std::array kHabits{Habit{.pipelines = 0.8, .saturated = 0.33, .close = 0.36, .inside = 0.3, .outside = 0.01},
                             Habit{.pipelines = 0.2, .saturated = 0, .close = 0.2, .inside = 0.25, .outside = 0.55}};

/// The density of the distance, in levels, from a channel's extreme in to the end of the range.
double gapDensity(double gap, double rounding, double images, const Habit& habit) {
    // How far, in levels, an extreme lies from the end on average.
    constexpr double kCloseGap = 6;
    constexpr double kInsideGap = 70;
    constexpr double kOutsideGap = kOvershoot / 5;
    constexpr double kJitterShare = 0.1; // Jitter with no clamp goes much further out than a filter does.
    const auto exponential = [](double distance, double scale) { return std::exp(-distance / scale) / scale; };
    if (gap < -rounding)
        return habit.outside *
               ((1 - kJitterShare) * exponential(-gap, kOutsideGap) + kJitterShare * exponential(-gap, kInsideGap));
    const double spike = gap <= rounding ? habit.saturated / (2 * rounding) : 0;
    return spike + habit.close * exponential(std::abs(gap), kCloseGap / std::sqrt(images)) +
           habit.inside / std::sqrt(images) * exponential(std::abs(gap), kInsideGap);
}

/// Against that of the likeliest mean and no cast.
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
    std::array<double, kHabits.size()> logDensities{};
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
            for (std::size_t habit = 0; habit < kHabits.size(); ++habit) {
                const double density = gapDensity(gap, rounding, static_cast<double>(bounds.images), kHabits[habit]);
                logDensities[habit] += independence * std::log(density * deviation + kLeastDensity);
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
    for (std::size_t habit = 0; habit < kHabits.size(); ++habit)
        logDensities[habit] += std::log(kHabits[habit].pipelines);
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
