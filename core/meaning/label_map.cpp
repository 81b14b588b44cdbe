#include "core/meaning/label_map.hpp"

#include "core/meaning/texture.hpp"
#include "core/stats/histogram.hpp"

#include <set>

namespace ti {
namespace {

/// ADE20K's full set has 3,688 classes.
constexpr double kWidestIdRange = 4096;
/// The usual "ignore" id, which also outlines objects in VOC masks.
constexpr double kIgnoreId = 255;

struct Survey {
    Index samples = 0;
    Index flat = 0;
    Index fractional = 0;
    std::set<double> flatIds; ///< Those that fill regions.
    std::set<double> ids;
    double firstFraction = 0;
};

Survey survey(const ImageView& view) {
    constexpr Index kSamples = 4096;
    // A photo is given up on after this many samples, if under a third of them are flat.
    constexpr Index kGlance = 256;
    // Interpolating between equal ids can be off by a rounding error.
    constexpr double kSameId = 1e-4;
    Survey found;
    for (; found.samples < kSamples; ++found.samples) {
        if (found.samples == kGlance && found.flat < kGlance / 3)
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
            found.flatIds.insert(std::round(value));
        }
    }
    return found;
}

bool isMostlyFlat(const Survey& found) {
    // Real masks are 80 to 99% flat, and photos under 20%.
    constexpr double kFlatShare = 0.5;
    return static_cast<double>(found.flat) >= kFlatShare * static_cast<double>(found.samples);
}

bool showsIds(Survey found, const ImageView& view, double largest) {
    // One image rarely shows more classes than this, while a photo on a plain ground has more levels.
    constexpr Index kMostIds = 64;
    // Further maps bring further classes, but after a few they mostly repeat.
    constexpr Index kMapsWithNewIds = 4;
    // Ink on paper is flat too, but ids count up from below this.
    constexpr double kHighestFirstId = 32;
    // Thin objects give a few ids that fill no region; soft edges give many.
    constexpr std::size_t kThinObjects = 3;
    if (!isMostlyFlat(found) ||
        std::ssize(found.flatIds) > kMostIds * std::min<Index>(view.items() * view.channels(), kMapsWithNewIds))
        return false;
    // Soft edges between just two values are a matte.
    const bool softened = found.fractional > 0 || found.ids.size() > 2 * found.flatIds.size() + kThinObjects;
    found.flatIds.erase(kIgnoreId);
    const bool paper = !found.flatIds.empty() && *found.flatIds.begin() > kHighestFirstId;
    return !paper && !(softened && (found.flatIds.size() < 2 || largest <= 1));
}

bool hasRoomForRegions(const ImageView& view) {
    return !view.members && std::min(view.height(), view.width()) >= kSmallestImage / 2 &&
           view.items() * view.channels() > 0;
}

bool spansFewIds(const Moments& all) {
    return all.count > 0 && all.max - all.min <= kWidestIdRange && std::abs(all.min) <= kWidestIdRange;
}

LabelMap countedLabels(Survey found, const ImageView& view, const Moments& all, const Control& control) {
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
    // Three or four channels are colours, unless the type is one that only ids come in.
    if (view.channels() > 1 && view.channels() <= kMostColourChannels && (isFloat(dtype) || sizeOf(dtype) < 4) &&
        dtype != DType::Bool)
        return std::nullopt;
    const Survey found = survey(view);
    return showsIds(found, view, all.max) ? std::optional(countedLabels(found, view, all, control)) : std::nullopt;
}

std::optional<LabelMap> countLabels(const ImageView& view, const Statistics& statistics, const Control& control) {
    if (!spansFewIds(statistics.all))
        return std::nullopt;
    // Where there are no regions, nothing can be said of their edges.
    const Survey found = hasRoomForRegions(view) ? survey(view) : Survey{};
    return countedLabels(isMostlyFlat(found) ? found : Survey{}, view, statistics.all, control);
}

bool hasFlatIds(const ImageView& view) {
    if (!hasRoomForRegions(view))
        return false;
    const Survey found = survey(view);
    return !found.ids.empty() && *found.ids.rbegin() - *found.ids.begin() <= kWidestIdRange &&
           showsIds(found, view, *found.ids.rbegin());
}

} // namespace ti
