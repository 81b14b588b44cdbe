#pragma once

#include "core/model/graph/graph.hpp"

namespace ti {

/// Loads a small constant of the graph, which may have been cast, reshaped or dequantized. Reshapes are not applied, so
/// the shape is only reliable for a constant that is stored or dequantized directly.
[[nodiscard]] std::optional<Tensor> constantIn(const Graph& graph, const std::string& value);

/// Loads quantized weights, given the names of their scale and zero point. Those may be scalars, or have one value for
/// each index of the first axis. An empty name means a scale of 1 or a zero point of 0.
[[nodiscard]] std::optional<Tensor> dequantizedIn(const Graph& graph, const std::string& value,
                                                  const std::string& scale, const std::string& zeroPoint);

} // namespace ti
