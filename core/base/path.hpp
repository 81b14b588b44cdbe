#pragma once

#include <filesystem>
#include <string>

namespace ti {

using Path = std::filesystem::path;

/// Paths travel as UTF-8, whatever the system's own encoding is.
[[nodiscard]] Path pathOf(std::string_view utf8);
[[nodiscard]] std::string textOf(const Path& path);
/// Lower case, with the dot.
[[nodiscard]] std::string extensionOf(const Path& path);

} // namespace ti
