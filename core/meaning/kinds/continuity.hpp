#pragma once

#include "core/tensor/axes.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// Whether each plane along the axis continues the one before, as video frames and slices do: neighbouring planes are
/// alike, and more so than distant ones. This is false for a shuffled batch, copies of one image and feature maps.
[[nodiscard]] bool isContinuousAlong(int axis, const Tensor& tensor, const Axes& axes);

} // namespace ti
