#pragma once

#include <nlohmann/json.hpp>

/// Include this header only from source files, since the JSON library is slow to compile.
namespace ti {

using Json = nlohmann::ordered_json;

/// Parses a JSON object in any common text encoding. Errors give the line of bad syntax, or a repeated key's name.
[[nodiscard]] Json parseConfigJson(std::string_view bytes);

} // namespace ti
