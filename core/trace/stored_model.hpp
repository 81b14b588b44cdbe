#pragma once

#include "core/model/model.hpp"

#include <nlohmann/json_fwd.hpp>

/// What a model expects, as a trace stores it, so that opening one needs no model and runs none.
namespace ti {

[[nodiscard]] std::string storedModelJson(const Model& model);
/// Throws the JSON library's error for a missing key or a wrong type.
[[nodiscard]] Model parseStoredModel(const nlohmann::json& stored);

} // namespace ti
