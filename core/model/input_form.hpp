#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// The name, shape, dtype and layout of a model's image input.
struct InputForm {
    static constexpr Index kAnySize = -1;
    static constexpr Index kUsualLongestSide = 1344; ///< Detectors are trained on up to 1333.

    std::string name;
    Shape shape;
    DType dtype = DType::Float32;
    Layout layout = Layout::NCHW;
    /// For an 8-bit input that stands for real values. It has one scale and one zero point.
    std::optional<Quantization> quantization;

    /// Returns `kAnySize` for a dynamic axis, and 1 for an axis that the input does not have.
    [[nodiscard]] Index sizeOf(AxisRole role) const;
    /// For example "(any, 3, 224, 224)".
    [[nodiscard]] std::string shapeText() const;

    /// Builds an input tensor from one image, which is resized to any fixed size and repeated to fill a fixed batch. A
    /// grey image is repeated over three channels, and a colour image is averaged for a one-channel input. Dynamic
    /// sizes are the image's, shrunk to `longestSide`.
    [[nodiscard]] Tensor holding(const ImageView& image, Index longestSide = kUsualLongestSide) const;
};

} // namespace ti
