#pragma once

#include "core/tensor/axes.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// Whether each position along the axis continues the one before, as frames and slices do: neighbours are alike, and
/// more so than those further apart. A shuffled batch, copies of one image and feature maps are not.
[[nodiscard]] bool isContinuousAlong(int axis, const Tensor& tensor, const Axes& axes);

} // namespace ti
