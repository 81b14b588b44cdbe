#pragma once

#include "core/tensor/tensor.hpp"

namespace ti {

/// Sets the quantization and adds a note about it. Rejects scales that do not match the tensor's shape.
void setQuantization(Tensor& tensor, Quantization quantization);

/// The real values of a quantized tensor, in float32.
[[nodiscard]] Tensor dequantized(const Tensor& tensor);

} // namespace ti
