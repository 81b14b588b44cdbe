#pragma once

#include "core/model/graph/graph.hpp"

namespace ti {

[[nodiscard]] bool looksLikeOnnxModel(const Bytes& bytes);
/// External data is looked for in `folder`. Rejects a file of it that is missing, or is outside that folder.
[[nodiscard]] Graph readOnnxGraph(const Bytes& bytes, const Path& folder);

/// The bytes to append to a serialized model, so that these intermediate values become outputs. Protobuf merges them
/// into the model.
[[nodiscard]] std::string onnxOutputsAppendix(const std::vector<std::string>& values);

} // namespace ti
