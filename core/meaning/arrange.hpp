#pragma once

#include "core/meaning/interpreted_tensor.hpp"

namespace ti {

/// Rearranges a tensor with declared axes into a layout that the detectors know. Every axis other than channels, height
/// and width counts items, so each frame of a video is an item. A tensor without a height and a width is flattened.
[[nodiscard]] InterpretedTensor arrangedBy(const Axes& declared, const Tensor& tensor);

} // namespace ti
