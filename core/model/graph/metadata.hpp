#pragma once

#include "core/model/clues.hpp"
#include "core/model/graph/graph.hpp"

namespace ti {

/// Reads ONNX's standard image keys and any mean and std, and recognizes an Ultralytics export.
[[nodiscard]] std::vector<Statement> statementsIn(const GraphMetadata& metadata);
/// Returns null if the metadata has no class names.
[[nodiscard]] std::shared_ptr<const ClassNames> classNamesIn(const GraphMetadata& metadata);

} // namespace ti
