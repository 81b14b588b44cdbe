#pragma once

#include <string_view>

namespace ti {

/// Rejects JSON that is nested too deeply or has too many values, before a parser builds it in memory.
void requireJsonWithinLimits(std::string_view text);

/// A text file's content, without a byte order mark. Rejects anything but UTF-8.
[[nodiscard]] std::string_view utf8TextOf(std::string_view bytes);

} // namespace ti
