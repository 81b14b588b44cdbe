#pragma once

#include "core/tensor/tensor.hpp"

namespace ti {

/// Also gives it a note that says so. Rejects scales that do not suit its shape.
void setQuantization(Tensor& tensor, Quantization quantization);

/// The real values of a quantized tensor, in float32.
[[nodiscard]] Tensor dequantized(const Tensor& tensor);

} // namespace ti
