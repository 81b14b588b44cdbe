#pragma once

#include "core/ops/images/resample.hpp"
#include "core/ops/op.hpp"

namespace ti::op {

/// Samples a region at any scale and shift, for when no resize to whole pixels is known to fit.
struct Warp {
    Rect source;
    AxisWarp across;
    AxisWarp down;
    Index width;
    Index height;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    bool operator==(const Warp&) const = default;
};

} // namespace ti::op
