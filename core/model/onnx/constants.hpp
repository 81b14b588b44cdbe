#pragma once

#include "core/model/onnx/onnx_model.hpp"

namespace ti {

/// A small value that does not depend on the input: a stored one, perhaps cast, reshaped or dequantized. Only a stored
/// or dequantized one is sure to have its true shape.
[[nodiscard]] std::optional<Tensor> constantIn(const OnnxModel& model, const std::string& value);

/// The same for quantized weights, with the names of their scales and zero points, of which there may be one each for
/// the positions along the first axis. An empty name stands for a scale of 1 or a zero point of 0.
[[nodiscard]] std::optional<Tensor> dequantizedIn(const OnnxModel& model, const std::string& value,
                                                  const std::string& scale, const std::string& zeroPoint);

} // namespace ti
