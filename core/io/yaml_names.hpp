#pragma once

#include "core/io/class_names.hpp"

namespace ti {

/// Reads the top-level `names` of a dataset's YAML file, or a document that is just a list of names or a map from id to
/// name.
[[nodiscard]] ClassNames yamlNames(std::string_view text);

} // namespace ti
