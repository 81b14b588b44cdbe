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
    Symmetric,    ///< The percentile range, widened until 0 is in the middle.
    IgnoringZero, ///< The percentile range of the values that are not 0, since 0 often stands for "no data".
    // The windows of radiology, in Hounsfield units.
    SoftTissue,
    Lung,
    Bone,
    Brain,
};

/// Reads "LOW,HIGH", or the name of a preset such as "percentile" or "lung".
[[nodiscard]] DisplayRange parseDisplayRange(std::string_view text, const ImageView& view);

/// The range that a preset gives for these values; nothing if too few of them differ.
[[nodiscard]] std::optional<DisplayRange> rangeBy(RangePreset preset, const Quantiles& values);

} // namespace ti
