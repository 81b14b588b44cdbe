#pragma once

#include "core/api/tensor_inspector/resize.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

enum class Filter : std::uint8_t {
    PilBilinear,
    CvLinear,
    PilBicubic,
    CvArea,
    CvCubic,
    PilLanczos,
    CvNearest,
    PilNearest
};

/// The most common come first, and win if two filters fit equally well.
inline constexpr std::array kFilters{Filter::PilBilinear, Filter::CvLinear,   Filter::PilBicubic, Filter::CvArea,
                                     Filter::CvCubic,     Filter::PilLanczos, Filter::CvNearest,  Filter::PilNearest};

[[nodiscard]] std::string_view nameOf(Filter filter);
/// To go before "filter": "Pillow's bilinear".
[[nodiscard]] std::string_view titleOf(Filter filter);
[[nodiscard]] bool isPillows(Filter filter);

/// Along one axis: take `sourceLength` elements from `sourceStart`, resize them to `resized`, and keep `length` of
/// those from `cropStart`.
struct AxisPlan {
    Index sourceStart = 0;
    Index sourceLength = 0;
    Index resized = 0;
    Index cropStart = 0;
    Index length = 0;
    /// cv2.resize's `fx` or `fy`, or 0 if it was given a size. It samples by this factor, not by the rounded size.
    double factor = 0;

    /// Only crops.
    [[nodiscard]] static AxisPlan copying(Index start, Index count) {
        return {.sourceStart = start, .sourceLength = count, .resized = count, .length = count};
    }
    [[nodiscard]] bool resizes() const { return resized != sourceLength; }
    bool operator==(const AxisPlan&) const = default;
};

/// A scale and shift along one axis: output `i` covers the source from `start + i * step` for one `step`.
struct AxisWarp {
    double start = 0;
    double step = 1;

    bool operator==(const AxisWarp&) const = default;
};

using tensor_inspector::Taps;

/// The taps of output element `at`. Exact for Pillow's filters; OpenCV's differ by its fixed-point rounding.
[[nodiscard]] Taps tapsOf(Filter filter, const AxisPlan& plan, Index at);

/// With `eightBit`, a uint8 image is rounded and clipped as the library does it, to the last bit.
[[nodiscard]] ImageView resample(const ImageView& item, Filter filter, const AxisPlan& across, const AxisPlan& down,
                                 bool eightBit);

/// Antialiased and bilinear.
[[nodiscard]] ImageView warp(const ImageView& item, AxisWarp across, AxisWarp down, Index width, Index height);

} // namespace ti
