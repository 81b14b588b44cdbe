#include "core/meaning/label_map.hpp"

#include "core/meaning/texture.hpp"
#include "core/stats/histogram.hpp"

#include <map>
#include <set>

namespace ti {
namespace {

/// ADE20K's full set has 3,688 classes.
constexpr double kWidestIdRange = 4096;
/// The usual "ignore" id, which also outlines objects in VOC masks.
constexpr double kIgnoreId = 255;

struct IdSample {
    Index samples = 0;
    Index flat = 0;
    Index fractional = 0;
    std::map<double, Index> flatIds; ///< The ids that fill regions, each with its number of samples.
    std::set<double> ids;
    double firstFraction = 0;
};

IdSample sampleIds(const ImageView& view) {
    constexpr Index kSamples = 4096;
    // Sampling stops after this many samples if under a third of them are flat, as in a photo.
    constexpr Index kQuickSamples = 256;
    // Interpolating between equal ids can be off by a rounding error.
    constexpr double kSameId = 1e-4;
    IdSample found;
    for (; found.samples < kSamples; ++found.samples) {
        if (found.samples == kQuickSamples && found.flat < kQuickSamples / 3)
            break;
        const Index pixel = scatter(found.samples, view.items() * view.itemSize());
        const ImageView item = view.item(pixel / view.itemSize());
        const Index c = pixel / view.pixels() % view.channels();
        const Index y = std::clamp<Index>(pixel / view.width() % view.height(), 1, view.height() - 2);
        const Index x = std::clamp<Index>(pixel % view.width(), 1, view.width() - 2);
        const double value = item.at(c, y, x);
        if (!std::isfinite(value))
            continue;
        const auto same = [&](double other) { return std::abs(other - value) < kSameId; };
        if (!same(std::round(value))) {
            found.firstFraction = found.fractional++ == 0 ? value : found.firstFraction;
            continue;
        }
        found.ids.insert(std::round(value));
        if (same(item.at(c, y, x - 1)) && same(item.at(c, y, x + 1)) && same(item.at(c, y - 1, x)) &&
            same(item.at(c, y + 1, x))) {
            ++found.flat;
            ++found.flatIds[std::round(value)];
        }
    }
    return found;
}

bool isMostlyFlat(const IdSample& found) {
    // Real masks are 80 to 99% flat, and photos under 20%.
    constexpr double kFlatShare = 0.5;
    return static_cast<double>(found.flat) >= kFlatShare * static_cast<double>(found.samples);
}

/// Whether regions remain once the background is left out. A scan or a page has a flat background too.
bool hasFlatForeground(const IdSample& found) {
    // Small objects with blended edges are a third flat, and scans and text under a tenth.
    constexpr double kFlatShare = 0.2;
    const Index background =
        std::ranges::max_element(found.flatIds, {}, [](const auto& id) { return id.second; })->second;
    return static_cast<double>(found.flat - background) >= kFlatShare * static_cast<double>(found.samples - background);
}

bool showsIds(IdSample found, const ImageView& view, double largest) {
    // One label map rarely shows more classes than this, while a photo on a plain background has more levels.
    constexpr Index kMostIds = 64;
    // Each further label map adds classes, but after this many maps the classes mostly repeat.
    constexpr Index kMapsWithNewIds = 4;
    // A scanned document is flat too, but class ids start below this value.
    constexpr double kHighestFirstId = 32;
    // Thin objects give a few ids that fill no region; soft edges give many.
    constexpr std::size_t kThinObjects = 3;
    if (!isMostlyFlat(found) ||
        std::ssize(found.flatIds) > kMostIds * std::min<Index>(view.items() * view.channels(), kMapsWithNewIds))
        return false;
    // Soft edges between just two values make an alpha matte, and not a label map.
    const bool softened = found.fractional > 0 || found.ids.size() > 2 * found.flatIds.size() + kThinObjects;
    if (softened && !hasFlatForeground(found))
        return false;
    found.flatIds.erase(kIgnoreId);
    const bool isInkOnPaper = !found.flatIds.empty() && found.flatIds.begin()->first > kHighestFirstId;
    const bool isMatte = softened && (found.flatIds.size() < 2 || largest <= 1);
    return !isInkOnPaper && !isMatte;
}

/// Whether each pixel has a 1 in exactly one channel, or in none where its class is ignored.
bool isOneHot(const ImageView& view, const Moments& all) {
    constexpr Index kSamples = 256;
    if (all.min != 0 || all.max != 1)
        return false;
    Index hot = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const ImageView item = view.item(number % view.items());
        const Index pixel = scatter(number, view.pixels());
        double sum = 0;
        for (Index c = 0; c < view.channels(); ++c)
            sum += item.at(c, pixel / view.width(), pixel % view.width());
        if (sum != 0 && sum != 1)
            return false;
        hot += sum == 1 ? 1 : 0;
    }
    return 2 * hot > kSamples;
}

bool hasRoomForRegions(const ImageView& view) {
    return !view.members && std::min(view.height(), view.width()) >= kSmallestImage / 2 &&
           view.items() * view.channels() > 0;
}

bool spansFewIds(const Moments& all) {
    return all.count > 0 && all.max - all.min <= kWidestIdRange && std::abs(all.min) <= kWidestIdRange;
}

LabelMap countedLabels(IdSample found, const ImageView& view, const Moments& all, const Control& control) {
    found.flatIds.erase(kIgnoreId);
    Moments whole = all;
    whole.min = std::round(all.min);
    whole.max = std::round(all.max);
    std::vector<Histogram> histogram{Histogram::over(whole, 1, static_cast<Index>(kWidestIdRange) + 2)};
    countInto(histogram, view, control);
    LabelMap map{.regionIds = std::ssize(found.flatIds),
                 .edgeIds = std::ssize(found.ids) - std::ssize(found.flatIds),
                 .fractionalShare =
                     static_cast<double>(found.fractional) / static_cast<double>(std::max<Index>(found.samples, 1)),
                 .firstFraction = found.firstFraction};
    for (Index bin = 0; bin < std::ssize(histogram[0].counts); ++bin)
        if (histogram[0].counts[bin] > 0)
            map.counts.push_back({static_cast<Index>(whole.min) + bin, histogram[0].counts[bin]});
    return map;
}

} // namespace

std::optional<LabelMap> findLabelMap(const ImageView& view, const Statistics& statistics, const Control& control) {
    const Moments& all = statistics.all;
    const DType dtype = view.encoding.dtype;
    if (!hasRoomForRegions(view) || !spansFewIds(all) || all.isConstant())
        return std::nullopt;
    // Up to four channels are taken for colours, unless they are one-hot or the dtype is used only for ids and masks.
    const bool isIdType = dtype == DType::Bool || (!isFloat(dtype) && sizeOf(dtype) >= 4);
    if (view.channels() > 1 && view.channels() <= kMostColourChannels && !isIdType && !isOneHot(view, all))
        return std::nullopt;
    const IdSample found = sampleIds(view);
    return showsIds(found, view, all.max) ? std::optional(countedLabels(found, view, all, control)) : std::nullopt;
}

std::optional<LabelMap> countLabels(const ImageView& view, const Statistics& statistics, const Control& control) {
    if (!spansFewIds(statistics.all))
        return std::nullopt;
    // Where there are no regions, nothing can be said of their edges.
    const IdSample found = hasRoomForRegions(view) ? sampleIds(view) : IdSample{};
    return countedLabels(isMostlyFlat(found) ? found : IdSample{}, view, statistics.all, control);
}

bool hasFlatIds(const ImageView& view) {
    if (!hasRoomForRegions(view))
        return false;
    const IdSample found = sampleIds(view);
    return !found.ids.empty() && *found.ids.rbegin() - *found.ids.begin() <= kWidestIdRange &&
           showsIds(found, view, *found.ids.rbegin());
}

} // namespace ti
