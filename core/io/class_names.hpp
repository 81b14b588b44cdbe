#pragma once

#include "core/base/index.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ti {

/// Printable names by id.
using ClassNames = std::map<Index, std::string>;

/// From a text with a name a line, a JSON config or an Ultralytics YAML file. Rejects one that names no class.
[[nodiscard]] ClassNames parseClassNames(std::string_view text);

} // namespace ti
