#pragma once

#include "core/model/model.hpp"

#include <nlohmann/json_fwd.hpp>

/// Serializes what a model expects, so that opening a trace does not need the model.
namespace ti {

[[nodiscard]] std::string storedModelJson(const Model& model);
/// Throws the JSON library's error for a missing key or a wrong type.
[[nodiscard]] Model parseStoredModel(const nlohmann::json& stored);

} // namespace ti
