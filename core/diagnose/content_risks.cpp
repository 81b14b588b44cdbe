#include "core/base/text.hpp"
#include "core/diagnose/detectors.hpp"

#include <fmt/core.h>

#include <map>

namespace ti {
namespace {

/// How many rows from the top are wholly `fill`; 0 unless the picture then starts at once.
Index filledRows(const ImageView& item, const std::vector<double>& fill) {
    // Padding ends in a straight edge. A dark picture may still match a black fill in much of its first row.
    constexpr double kSharpEdge = 0.3;
    for (Index y = 0; y < item.height(); ++y) {
        Index differing = 0;
        for (Index x = 0; x < item.width(); ++x) {
            Index c = 0;
            while (c < item.channels() && item.at(c, y, x) == fill[c])
                ++c;
            if (c < item.channels() && y == 0)
                return 0;
            differing += c < item.channels() ? 1 : 0;
        }
        if (differing > 0)
            return static_cast<double>(differing) >= kSharpEdge * static_cast<double>(item.width()) ? y : 0;
    }
    return 0;
}

std::vector<double> pixelAt(const ImageView& item, Index y, Index x) {
    std::vector<double> pixel(item.channels());
    readElements(item.encoding, item.address(0, y, x), item.channel.stride, pixel);
    return pixel;
}

std::string valuesText(std::span<const double> values) {
    return std::ranges::count(values, values[0]) == std::ssize(values) ? numberText(values[0], 4)
                                                                       : numbersText(values, 4);
}

bool sameValues(const ImageView& one, const ImageView& other) {
    std::vector<double> left(one.width());
    std::vector<double> right(one.width());
    for (Index c = 0; c < one.channels(); ++c) {
        for (Index y = 0; y < one.height(); ++y) {
            one.readRow(c, y, 0, left);
            other.readRow(c, y, 0, right);
            if (!std::ranges::equal(left, right,
                                    [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }))
                return false;
        }
    }
    return true;
}

} // namespace

std::optional<Border> findBorder(const ImageView& item) {
    if (!isPictureSized(item))
        return std::nullopt;
    for (const bool lastCorner : {true, false}) {
        const std::vector<double> fill =
            lastCorner ? pixelAt(item, item.height() - 1, item.width() - 1) : pixelAt(item, 0, 0);
        Rect content = item.bounds();
        // Twice, since rows are judged on the picture's own width once the columns beside it are gone.
        for (int pass = 0; pass < 2 && (pass == 0 || content != item.bounds()); ++pass) {
            const ImageView inner = cropped(item, content);
            const Index top = filledRows(inner, fill);
            const Index bottom = filledRows(oriented(inner, {false, false, true}), fill);
            const Index left = filledRows(oriented(inner, {true, false, false}), fill);
            const Index right = filledRows(oriented(inner, {true, false, true}), fill);
            content = {content.left + left, content.top + top, content.width - left - right,
                       content.height - top - bottom};
        }
        if (content != item.bounds() && std::min(content.width, content.height) >= kSmallestPicture / 2)
            return Border{content, fill};
    }
    return std::nullopt;
}

Finding describePadding(const Border& border, const ImageView& item, const Correction& correction) {
    std::vector<std::string> sides;
    for (const auto& [name, size] :
         {std::pair{"top", border.content.top}, std::pair{"bottom", item.height() - border.content.bottom()},
          std::pair{"left", border.content.left}, std::pair{"right", item.width() - border.content.right()}})
        if (size > 0)
            sides.push_back(fmt::format("{} {}", name, size));
    std::vector<double> levels;
    for (Index c = 0; c < std::ssize(border.fill); ++c)
        levels.push_back(std::round(correction.level(c, border.fill[c]) * 10) / 10 + 0.0);
    const std::string asPixel =
        correction.values && levels != border.fill ? fmt::format(" (pixel value {})", valuesText(levels)) : "";
    Finding finding{"padding", Severity::Risk, "the picture is padded",
                    fmt::format("a border of {}{}: {} pixels.", valuesText(border.fill), asPixel, listed(sides)),
                    Action::advice("Pad with the value and on the sides that the model was trained with.",
                                   "YOLO pads with 114 before scaling; SAM with 0 after standardizing.")};
    finding.region = border.content;
    return finding;
}

Finding describeBlankItem(std::span<const Moments> moments) {
    std::vector<double> values;
    for (const Moments& channel : moments)
        values.push_back(channel.min);
    return {"blank-item", Severity::Risk, "a picture is blank",
            fmt::format(
                "every pixel is {}. It may be a real dark picture, a failed load, or a buffer that was never filled.",
                valuesText(values)),
            Action::advice("Look at the source of the blank picture.",
                           "Let the loader raise on a failed read instead of returning zeros.")};
}

std::optional<Finding> findDeadChannels(std::span<const Moments> channels) {
    std::vector<Index> dead;
    for (Index c = 0; c < std::ssize(channels); ++c) {
        const bool opaqueAlpha = c == 3 && channels.size() == 4 && channels[c].min > 0;
        if (channels[c].isConstant() && !opaqueAlpha)
            dead.push_back(c);
    }
    if (dead.empty() || dead.size() == channels.size())
        return std::nullopt;
    return Finding{"dead-channel", Severity::Risk, "a channel is constant",
                   fmt::format("{} of {} never change{} (the first stays at {}), while the others do.",
                               numbered("channel", dead), channels.size(), dead.size() == 1 ? "s" : "",
                               numberText(channels[dead[0]].min, 4)),
                   Action::advice("Check that every channel is written.",
                                  "Look for a loop over channels that stops early, or an index that never changes.")};
}

std::optional<Finding> findClipping(const ValueSample& sample) {
    // Photos with a white background or a black sky reach one end. A third at one end and a tenth at the other,
    // or half at one end with no gap before it, is the mark of a clamp.
    constexpr double kBothEnds = 0.1;
    constexpr double kTogether = 0.35;
    constexpr double kOneEnd = 0.5;
    constexpr Index kFewestValues = 48; // Per channel; line art and masks have fewer.
    if (sample.distinct() < kFewestValues * std::ssize(sample.channels))
        return std::nullopt;
    double low = 0;
    double high = 0;
    for (const auto& values : sample.channels) {
        if (values.empty())
            return std::nullopt;
        const auto all = static_cast<double>(sample.pixels * std::ssize(sample.channels));
        low += static_cast<double>(values.front().count) / all;
        high += static_cast<double>(values.back().count) / all;
    }
    if (std::max(low, high) < kOneEnd && (std::min(low, high) < kBothEnds || low + high < kTogether))
        return std::nullopt;
    return Finding{
        "clipped", Severity::Risk, "many values sit at the ends of their range",
        fmt::format("about {} equal the minimum and {} the maximum. A plain background does this too.",
                    percentText(low), percentText(high)),
        Action::advice("Check for a clamp in the wrong units.", "Clamp to 0..1 before standardizing, never after.")};
}

std::optional<Finding> findDuplicates(const ImageView& view, const Statistics& statistics,
                                      const std::vector<bool>& skip) {
    // Equal items have equal figures to the last bit, so only those are compared in full.
    constexpr std::size_t kMostRivals = 8; // The eight flips and turns of one picture may share their figures.
    std::map<std::pair<double, double>, std::vector<std::vector<Index>>> groupsByFigures;
    for (Index item = 0; item < statistics.itemsKept(); ++item) {
        const Moments figures = pooled(statistics.item(item));
        if (skip[item] || !std::isfinite(figures.mean + figures.squaredDeviations))
            continue;
        auto& groups = groupsByFigures[{figures.mean, figures.squaredDeviations}];
        const auto same = std::ranges::find_if(
            groups, [&](const auto& group) { return sameValues(view.item(group[0]), view.item(item)); });
        if (same != groups.end())
            same->push_back(item);
        else if (groups.size() < kMostRivals)
            groups.push_back({item});
    }
    std::vector<std::vector<Index>> copies;
    for (const auto& [figures, groups] : groupsByFigures)
        std::ranges::copy_if(groups, std::back_inserter(copies), [](const auto& group) { return group.size() > 1; });
    if (copies.empty())
        return std::nullopt;
    std::ranges::sort(copies);
    Finding finding{"duplicate-items", Severity::Risk, "some items are exact copies",
                    fmt::format("{} are equal in every element{}.", numbered("item", copies[0]),
                                copies.size() > 1
                                    ? fmt::format(", and so are {}", counted(std::ssize(copies) - 1, "more group"))
                                    : ""),
                    Action::advice("Check the sampler, and that each item gets its own buffer.",
                                   "Workers that share a random seed also repeat items.")};
    for (const auto& group : copies)
        finding.items.insert(finding.items.end(), group.begin(), group.end());
    std::ranges::sort(finding.items);
    return finding;
}

} // namespace ti
