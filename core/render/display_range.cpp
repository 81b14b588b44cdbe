#include "core/render/display_range.hpp"

#include <algorithm>
#include <cmath>

namespace ti {

bool isBlackedOut(const Inspection& inspection, const Distribution& distribution) {
    return distribution.farOut > 0 && !inspection.recipe() && inspection.meaning.is(Kind::Photo);
}

std::optional<DisplayRange> rangeBy(RangePreset preset, const Quantiles& values) {
    constexpr double kClippedShare = 0.01;
    const Quantiles counted = preset == RangePreset::IgnoringZero ? values.withoutZeros() : values;
    if (counted.empty())
        return std::nullopt;
    DisplayRange range{counted.at(kClippedShare), counted.at(1 - kClippedShare)};
    if (range.low == range.high) // Nearly all are the same, and the rest are what there is to see.
        range = {counted.at(0), counted.at(1)};
    if (preset == RangePreset::Symmetric) {
        const double reach = std::max(std::abs(range.low), std::abs(range.high));
        range = {-reach, reach};
    }
    return range.low < range.high ? std::optional(range) : std::nullopt;
}

} // namespace ti
