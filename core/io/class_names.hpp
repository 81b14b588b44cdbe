#pragma once

#include "core/base/index.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ti {

/// Maps each class id to its name, which is safe to print.
using ClassNames = std::map<Index, std::string>;

enum class NamesFormat : std::uint8_t {
    NamePerLine,
    Table,
    Json,
    Yaml,
};

/// Detects the format from the extension, or else from the start of the content, since a pipe has no extension.
[[nodiscard]] NamesFormat namesFormatOf(std::string_view extension, std::string_view bytes);

/// Rejects a text that is not in this format, or that names no class.
[[nodiscard]] ClassNames parseClassNames(std::string_view bytes, NamesFormat format);

} // namespace ti
