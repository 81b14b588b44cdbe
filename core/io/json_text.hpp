#pragma once

#include <string_view>

namespace ti {

/// Rejects JSON that nests or branches past the limits, before a parser builds it in memory.
void requireModestJson(std::string_view text);

/// A text file's content, without a byte order mark. Rejects anything but UTF-8.
[[nodiscard]] std::string_view utf8TextOf(std::string_view bytes);

} // namespace ti
