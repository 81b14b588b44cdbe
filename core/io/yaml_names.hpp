#pragma once

#include "core/io/class_names.hpp"

namespace ti {

/// The top-level key `names` of a YAML file, as a list or a map of ids, in block or inline style. Nothing if the text
/// has no such key. The names are as written, not yet printable.
[[nodiscard]] std::optional<ClassNames> yamlNames(std::string_view text);

} // namespace ti
