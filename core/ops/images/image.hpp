#pragma once

#include "core/base/error.hpp"
#include "core/tensor/image_view.hpp"

/// The operations of this folder work on one image as CHW.
namespace ti::op {

[[nodiscard]] inline ImageView imageIn(const Tensor& tensor) {
    if (tensor.rank() != 3)
        reject("it takes one image as CHW, not a tensor of rank {}", tensor.rank());
    return viewOf(tensor, Layout::CHW);
}

} // namespace ti::op
