#pragma once

#include <algorithm>
#include <string_view>

namespace ti {

/// How far a number format lets the signal-to-noise ratio (SQNR) of a sound model fall. All figures are in dB.
struct Precision {
    std::string_view name;
    double best = 0;  ///< Its rounding alone leaves this, so a layer that is better is so by luck.
    double floor = 0; ///< A layer above this is sound.
    double fall = 0;  ///< So is one that is no more than this below the worst layer before it.

    [[nodiscard]] constexpr double leastAfter(double worstBefore) const { return std::min(floor, worstBefore - fall); }
    bool operator==(const Precision&) const = default;
};

// Sound conversions of real models fall to 67 dB in float32, 42 dB in float16 and 10 dB in 8 bits.
constexpr Precision kFloat32Precision{"float32", 120, 60, 35};
constexpr Precision kFloat16Precision{"float16", 60, 28, 25};
constexpr Precision kBFloat16Precision{"bfloat16", 45, 14, 15};
constexpr Precision kInt8Precision{"int8", 30, 10, 8};

[[nodiscard]] constexpr Precision coarserOf(const Precision& a, const Precision& b) {
    return a.floor < b.floor ? a : b;
}

} // namespace ti
