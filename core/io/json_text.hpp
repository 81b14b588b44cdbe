#pragma once

#include <string>
#include <string_view>

namespace ti {

/// Rejects JSON that nests or branches past the limits, before a parser builds it in memory.
void requireModestJson(std::string_view text);

void appendUtf8(std::string& text, char32_t point);

/// A text file's content as UTF-8, whether it was saved so or as UTF-16, with or without a byte order mark.
[[nodiscard]] std::string decodedText(std::string_view bytes);

} // namespace ti
