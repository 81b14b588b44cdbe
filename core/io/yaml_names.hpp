#pragma once

#include "core/io/class_names.hpp"

namespace ti {

/// The top-level `names` of a data file, or a list or a map from id to name that is the whole document.
[[nodiscard]] ClassNames yamlNames(std::string_view text);

} // namespace ti
