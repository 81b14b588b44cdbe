#pragma once

#include "core/model/clues.hpp"
#include "core/model/graph/graph.hpp"

namespace ti {

/// Follows an input through the graph to the first layer and the BatchNorm after it, and stops at the first node that
/// is not understood.
[[nodiscard]] ModelClues cluesNearInput(const Graph& graph, const std::string& input);

} // namespace ti
