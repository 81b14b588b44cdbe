#pragma once

#include "core/ops/op.hpp"
#include "core/tensor/image_view.hpp"

namespace ti::op {

/// Puts the picture on a float32 canvas of one colour.
struct Pad {
    Rect canvas;
    Index left;
    Index top;
    std::vector<double> fill; ///< One value for each channel.

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    bool operator==(const Pad&) const = default;
};

} // namespace ti::op
