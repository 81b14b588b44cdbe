#include "core/base/text.hpp"
#include "core/diagnose/detectors.hpp"
#include "core/stats/histogram.hpp"

#include <fmt/core.h>

#include <map>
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
    constexpr Index kGlance = 256;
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
        // Interpolating between equal ids can be off by a rounding error.
        const auto same = [&](double other) { return std::abs(other - value) < 1e-4; };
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

std::optional<Finding> findInterpolation(const Survey& found) {
    std::string evidence;
    const Index strays = std::ssize(found.ids) - std::ssize(found.flatIds);
    if (found.fractional > 0)
        evidence = fmt::format("about {} of the ids are fractional, such as {}, along the edges between regions.",
                               percentText(static_cast<double>(found.fractional) / static_cast<double>(found.samples)),
                               numberText(found.firstFraction, 4));
    else if (strays >= 4 && strays > std::ssize(found.flatIds))
        evidence = fmt::format("{} fill regions, and at least {} more occur only along their edges.",
                               counted(std::ssize(found.flatIds), "id"), strays);
    else
        return std::nullopt;
    return Finding{"interpolated-labels", Severity::Risk, "the label map was resized with interpolation", evidence,
                   Action::advice("Resize label maps with the nearest-neighbour filter.",
                                  "Upstream: cv2.INTER_NEAREST, Image.NEAREST or InterpolationMode.NEAREST")};
}

} // namespace

std::optional<LabelMap> findLabelMap(const ImageView& view, const Statistics& statistics, const Control& control) {
    // Real masks are 80 to 99% flat, and photos under 20%.
    constexpr double kFlatShare = 0.5;
    // One picture rarely shows more classes than this, while a photo on a plain ground has more levels.
    constexpr Index kMostIds = 64;
    const Moments& all = statistics.all;
    const DType dtype = view.encoding.dtype;
    if (std::min(view.height(), view.width()) < kSmallestPicture / 2 || all.count == 0 || all.isConstant() ||
        all.max - all.min > kWidestIdRange || std::abs(all.min) > kWidestIdRange)
        return std::nullopt;
    // Three or four channels are colours, unless the type is one that only ids come in.
    if (view.channels() > 1 && view.channels() <= kMostColourChannels && (isFloat(dtype) || sizeOf(dtype) < 4) &&
        dtype != DType::Bool)
        return std::nullopt;
    Survey found = survey(view);
    if (static_cast<double>(found.flat) < kFlatShare * static_cast<double>(found.samples) ||
        std::ssize(found.flatIds) > kMostIds * std::min<Index>(view.items() * view.channels(), 4))
        return std::nullopt;
    // Ink on paper is flat too, but ids count up from near 0, and soft edges between just two values are a matte.
    const bool softened = found.fractional > 0 || found.ids.size() > 2 * found.flatIds.size() + 3;
    found.flatIds.erase(kIgnoreId);
    const bool paper = !found.flatIds.empty() && *found.flatIds.begin() > 32;
    if (paper || (softened && (found.flatIds.size() < 2 || all.max <= 1)))
        return std::nullopt;

    Moments whole = all;
    whole.min = std::round(all.min);
    whole.max = std::round(all.max);
    std::vector<Histogram> histogram{Histogram::over(whole, 1, static_cast<Index>(kWidestIdRange) + 2)};
    countInto(histogram, view, control);
    LabelMap map{{}, findInterpolation(found)};
    for (Index bin = 0; bin < std::ssize(histogram[0].counts); ++bin)
        if (histogram[0].counts[bin] > 0)
            map.counts.push_back({static_cast<Index>(whole.min) + bin, histogram[0].counts[bin]});
    return map;
}

} // namespace ti
