#pragma once

#include "core/model/graph/graph.hpp"

namespace ti {

[[nodiscard]] bool looksLikeTfliteModel(const Bytes& bytes);
/// Every value of the graph is real: quantized constants are loaded dequantized.
[[nodiscard]] Graph readTfliteGraph(const Bytes& bytes);

} // namespace ti
