#include "core/diagnose/distribution.hpp"

#include <numeric>

namespace ti {
namespace {

/// The distance between the values that a channel can have; 0 if they are on no grid.
double gridStepOf(const Inspection& inspection, Index channel) {
    if (!isFloat(inspection.tensor.dtype()))
        return 1;
    const auto& fit = inspection.recipe();
    const bool onGrid = fit && fit->exact && inspection.harmTo({Harm::Axes, Harm::Bytes}) == nullptr;
    return onGrid ? 1 / fit->stored().deviationOf(channel) : 0;
}

/// The min and max of the values, or the range of most of them if there are a few far outliers.
std::pair<double, double> extentToShow(const Moments& all, const Quantiles& sample) {
    constexpr double kTail = 0.005;
    // Beyond this, the bulk would get fewer than 32 of the bins.
    constexpr double kFar = 8;
    if (sample.empty())
        return {all.min, all.max};
    const double low = sample.at(kTail);
    const double high = sample.at(1 - kTail);
    const double width = high - low;
    if (width <= 0 || all.max - all.min <= kFar * width)
        return {all.min, all.max};
    return {low - width / 2, high + width / 2};
}

} // namespace

Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part,
                            const Control& control) {
    // One bin for each 8-bit level, and a spare one in case rounding has moved an end of the range.
    constexpr Index kMostBins = 257;
    const Statistics statistics =
        part ? scan(*part, control.silent()) : Statistics{inspection.statistics.all, inspection.statistics.channels};
    Distribution distribution;
    const bool pool = std::ssize(statistics.channels) > kMostColourChannels ||
                      (inspection.layout() == Layout::None && !inspection.meaning.hasColours) ||
                      statistics.channels.empty();
    distribution.moments = pool ? std::vector{statistics.all} : statistics.channels;
    distribution.sample = Quantiles::of(part.value_or(inspection.view));
    const auto [low, high] = extentToShow(statistics.all, distribution.sample);
    for (Index c = 0; c < std::ssize(distribution.moments); ++c) {
        Moments shown = distribution.moments[c];
        shown.min = std::min(std::max(shown.min, low), high);
        shown.max = std::min(std::max(shown.max, low), high);
        distribution.histograms.push_back(Histogram::over(shown, gridStepOf(inspection, c), kMostBins));
    }
    countInto(distribution.histograms, part.value_or(inspection.view), control);
    if (low > statistics.all.min || high < statistics.all.max) {
        distribution.outliers = statistics.all.count;
        for (const Histogram& histogram : distribution.histograms)
            distribution.outliers -= std::accumulate(histogram.counts.begin(), histogram.counts.end(), Index{0});
    }
    return distribution;
}

} // namespace ti
