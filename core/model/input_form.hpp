#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// The tensor of images that a model takes.
struct InputForm {
    static constexpr Index kAnySize = -1;

    std::string name;
    Shape shape;
    DType dtype = DType::Float32;
    Layout layout = Layout::NCHW;

    /// `kAnySize` if the model leaves it free, and 1 for an axis that it does not have.
    [[nodiscard]] Index sizeOf(AxisRole role) const;
    /// "(any, 3, 224, 224)".
    [[nodiscard]] std::string shapeText() const;

    /// One image's values in this form: resized if a side is fixed, and repeated to fill a fixed batch. Grey stands
    /// for all three colours, and their mean for grey.
    [[nodiscard]] Tensor holding(const ImageView& image) const;
};

} // namespace ti
