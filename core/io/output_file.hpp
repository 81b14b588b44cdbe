#pragma once

#include "core/io/input_file.hpp"

#include <span>

namespace ti {

/// Writes the parts beside `path` and renames them into place, so that a reader sees the old file or the whole new
/// one. Refuses a path that is one of `inputs` under any name.
void writeAtomically(const Path& path, const std::vector<std::string_view>& parts, std::span<const Path> inputs);

} // namespace ti
