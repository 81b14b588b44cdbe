#pragma once

#include "core/ops/images/resample.hpp"
#include "core/ops/op.hpp"

namespace ti::op {

/// Crops, resizes and crops again, by whole sizes and with a filter of Pillow's or OpenCV's.
struct Resize {
    Filter filter = Filter::PilBilinear;
    AxisPlan across;
    AxisPlan down;
    bool eightBit = true; ///< Whether a uint8 image is rounded as its library does it.

    /// Only crops.
    [[nodiscard]] static Resize copying(const Rect& region) {
        return {.across = AxisPlan::copying(region.left, region.width),
                .down = AxisPlan::copying(region.top, region.height)};
    }
    [[nodiscard]] bool resizes() const { return across.resizes() || down.resizes(); }

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    bool operator==(const Resize&) const = default;
};

} // namespace ti::op
