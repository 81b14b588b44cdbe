#pragma once

#include "core/model/clues.hpp"

namespace ti {

using OnnxMetadata = std::map<std::string, std::string>;

/// By ONNX's own keys for images, by a mean and std, or by being an export of Ultralytics.
[[nodiscard]] std::vector<Statement> statementsIn(const OnnxMetadata& metadata);
/// Null if it has none.
[[nodiscard]] std::shared_ptr<const ClassNames> classNamesIn(const OnnxMetadata& metadata);

} // namespace ti
