#pragma once

#include "core/meaning/interpreted_tensor.hpp"

namespace ti {

/// A tensor whose axes are declared, brought to a layout that the detectors know. Every axis that is not the
/// image's counts items, so each frame of a video is one. Without a height and a width, it is one run of values.
[[nodiscard]] InterpretedTensor arrangedBy(const Axes& declared, const Tensor& tensor);

} // namespace ti
