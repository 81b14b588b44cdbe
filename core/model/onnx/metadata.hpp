#pragma once

#include "core/model/clues.hpp"

namespace ti {

using OnnxMetadata = std::map<std::string, std::string>;

/// Reads ONNX's standard image keys and any mean and std, and recognizes an Ultralytics export.
[[nodiscard]] std::vector<Statement> statementsIn(const OnnxMetadata& metadata);
/// Returns null if the metadata has no class names.
[[nodiscard]] std::shared_ptr<const ClassNames> classNamesIn(const OnnxMetadata& metadata);

} // namespace ti
