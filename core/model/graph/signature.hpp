#pragma once

#include "core/model/graph/graph.hpp"
#include "core/model/input_form.hpp"

namespace ti {

/// The first of the model's inputs that takes images. Rejects a model that has none.
[[nodiscard]] InputForm imageInputOf(const Graph& graph);

/// Evenly spaced deep layers, whose activations `ScaleSensitivity` measures.
[[nodiscard]] std::vector<std::string> layersToWatch(const Graph& graph);

} // namespace ti
