#pragma once

#include "core/diagnose/distribution.hpp"

namespace ti {

/// The stored values that are drawn as black and as white.
struct DisplayRange {
    double low = 0;
    double high = 1;

    bool operator==(const DisplayRange&) const = default;
};

enum class RangePreset : std::uint8_t {
    Percentile,   ///< From the 1st percentile to the 99th.
    Symmetric,    ///< The same, widened until 0 is in the middle.
    IgnoringZero, ///< The same among the values that are not 0, which often stands for "no data".
    // The windows of radiology, in Hounsfield units.
    SoftTissue,
    Lung,
    Bone,
    Brain,
};

/// Reads "LOW,HIGH", or the name of a preset such as "percentile" or "lung".
[[nodiscard]] DisplayRange parseDisplayRange(std::string_view text, const ImageView& view);

/// Nothing if too few values differ.
[[nodiscard]] std::optional<DisplayRange> rangeBy(RangePreset preset, const Quantiles& values);

} // namespace ti
