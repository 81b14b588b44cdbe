#include "core/meaning/kinds/measured_range.hpp"

#include "core/stats/quantiles.hpp"

#include <algorithm>

namespace ti {
namespace {

/// Whether an extreme is a known marker or fills a region, and lies far from the rest.
bool standsApart(double extreme, std::span<const double> sorted) {
    // A continuous quantity repeats a value this often only if it is clipped, and then other values lie close by.
    constexpr double kRegionShare = 0.005;
    constexpr double kApart = 0.1;
    // With fewer distinct values than this, every value stands apart from the rest.
    constexpr Index kFewestOthers = 32;
    std::vector<double> others;
    std::ranges::remove_copy(sorted, std::back_inserter(others), extreme);
    const auto share = 1 - static_cast<double>(others.size()) / static_cast<double>(sorted.size());
    others.erase(std::unique(others.begin(), others.end()), others.end());
    if (std::ssize(others) < kFewestOthers || (share < kRegionShare && !isNoDataValue(extreme)))
        return false;
    const double middle = others[others.size() * 9 / 10] - others[others.size() / 10];
    return std::max(others.front() - extreme, extreme - others.back()) > kApart * middle;
}

} // namespace

bool isNoDataValue(double value) {
    constexpr double kNearFloatLimit = 3e38;
    constexpr std::array kMarkers{-999.0, -9999.0, -99999.0, -32767.0, -32768.0, 32767.0, 65535.0};
    return std::abs(value) > kNearFloatLimit || std::ranges::count(kMarkers, value) > 0;
}

MeasuredRange MeasuredRange::of(const ImageView& view, const Moments& all) {
    constexpr double kTail = 0.005;
    // If the full range is at most this many times the range without the tails, it costs little contrast and is shown
    // whole.
    constexpr double kModestTails = 2;
    MeasuredRange range{all.min, all.max};
    const Quantiles sample = Quantiles::of(view);
    std::vector<double> values(sample.values().begin(), sample.values().end());
    if (values.empty())
        return range;
    if (standsApart(all.min, values) && (all.min <= 0 || isNoDataValue(all.min)))
        range.noData = all.min;
    else if (isNoDataValue(all.max) && standsApart(all.max, values))
        range.noData = all.max;
    if (range.noData) {
        std::erase(values, *range.noData);
        if (*range.noData == all.min)
            range.low = values.front();
        else
            range.high = values.back();
    }
    // A sensor's limit or a far plane is a real value, but would leave the others no contrast either.
    if (range.noData != all.max && standsApart(all.max, values)) {
        std::erase(values, all.max);
        range.high = values.back();
        range.trimmed = true;
    }
    const auto tail = static_cast<std::size_t>(kTail * static_cast<double>(values.size()));
    const double low = values[tail];
    const double high = values[values.size() - 1 - tail];
    // A heat map is nearly all one value, and its few peaks are what there is to see.
    const bool mostlyFloor = values[values.size() / 2] - low <= kTail * (high - low);
    if (!mostlyFloor && range.high - range.low > kModestTails * (high - low))
        return {low, high, range.noData, true};
    return range;
}

MeasuredRange MeasuredRange::ofSample(const ImageView& view) {
    const Quantiles sample = Quantiles::of(view);
    return sample.empty() ? MeasuredRange{} : of(view, {.count = 1, .min = sample.at(0), .max = sample.at(1)});
}

} // namespace ti
