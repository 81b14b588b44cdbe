#pragma once

#include "core/model/input_form.hpp"
#include "core/model/onnx/onnx_model.hpp"

namespace ti {

/// The first of the model's inputs that takes images. Rejects a model that has none.
[[nodiscard]] InputForm imageInputOf(const OnnxModel& model);

/// Evenly spaced deep layers, whose activations `ScaleSensitivity` measures.
[[nodiscard]] std::vector<std::string> layersToWatch(const OnnxModel& model);

} // namespace ti
