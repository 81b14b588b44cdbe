#include "core/render/display_range.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace ti {

namespace {

constexpr std::array<std::string_view, 7> kRangePresetNames{"percentile", "symmetric", "nonzero", "soft-tissue",
                                                            "lung",       "bone",      "brain"};

std::optional<DisplayRange> windowOf(RangePreset preset) {
    const auto window = [](double level, double width) { return DisplayRange{level - width / 2, level + width / 2}; };
    switch (preset) {
    case RangePreset::SoftTissue: return window(40, 400);
    case RangePreset::Lung: return window(-600, 1500);
    case RangePreset::Bone: return window(400, 1800);
    case RangePreset::Brain: return window(40, 80);
    default: return std::nullopt;
    }
}

} // namespace

DisplayRange parseDisplayRange(std::string_view text, const ImageView& view) {
    const std::vector<std::string> ends = split(text, ",");
    if (ends.size() != 2) {
        const std::optional<DisplayRange> range =
            rangeBy(parseName<RangePreset>("range", kRangePresetNames, text), Quantiles::of(view));
        if (!range)
            reject("too few values differ to take a range from");
        return *range;
    }
    const std::optional<double> low = parseNumber(trimmed(ends[0]));
    const std::optional<double> high = parseNumber(trimmed(ends[1]));
    if (!low || !high || !(*low < *high) || !std::isfinite(*high - *low))
        reject("the range '{}' is not two numbers with the lower one first", printable(text));
    return {*low, *high};
}

std::optional<DisplayRange> rangeBy(RangePreset preset, const Quantiles& values) {
    constexpr double kClippedShare = 0.01;
    if (const std::optional<DisplayRange> window = windowOf(preset))
        return window;
    const Quantiles counted = preset == RangePreset::IgnoringZero ? values.withoutZeros() : values;
    if (counted.empty())
        return std::nullopt;
    DisplayRange range{counted.at(kClippedShare), counted.at(1 - kClippedShare)};
    if (range.low == range.high) // Nearly all values are equal, so the few others are what matters.
        range = {counted.at(0), counted.at(1)};
    if (preset == RangePreset::Symmetric) {
        const double limit = std::max(std::abs(range.low), std::abs(range.high));
        range = {-limit, limit};
    }
    return range.low < range.high ? std::optional(range) : std::nullopt;
}

} // namespace ti
