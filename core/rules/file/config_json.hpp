#pragma once

#include <nlohmann/json.hpp>

/// For source files only, since the library is slow to compile.
namespace ti {

using Json = nlohmann::ordered_json;

/// A JSON object from a text file in any usual encoding. Rejects bad syntax by line, and repeated keys by name.
[[nodiscard]] Json parseConfigJson(std::string_view bytes);

} // namespace ti
