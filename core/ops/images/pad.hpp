#pragma once

#include "core/ops/op.hpp"
#include "core/tensor/image_view.hpp"

namespace ti::op {

/// NumPy's names. Reflecting leaves the edge pixel out of the mirror image, and `Symmetric` repeats it.
enum class PadMode : std::uint8_t { Constant, Reflect, Symmetric, Edge };

[[nodiscard]] std::string_view nameOf(PadMode mode);
/// The position in 0..size-1 whose pixel the padding repeats at `position`. The mode must not be `Constant`.
[[nodiscard]] Index paddedFrom(Index position, Index size, PadMode mode);

/// Puts the image on a float32 canvas, and fills the rest.
struct Pad {
    Rect canvas;
    Index left;
    Index top;
    std::vector<double> fill; ///< One value for each channel, if it is constant.
    PadMode mode = PadMode::Constant;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    bool operator==(const Pad&) const = default;
};

} // namespace ti::op
