#pragma once

#include "core/tensor/tensor.hpp"

namespace ti {

/// The mean gap between elements `lag` apart along one axis, from a fixed sample. 0 if the axis is too short.
[[nodiscard]] double gapAlong(const Tensor& tensor, int axis, Index lag = 1);

/// Whether each position along the axis continues the one before, as frames and slices do: neighbours are alike, and
/// more so than those further apart. A shuffled batch, copies of one picture and feature maps are not.
[[nodiscard]] bool isContinuousAlong(const Tensor& tensor, int axis, int rowAxis);

} // namespace ti
