#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ti {

[[nodiscard]] std::string lowered(std::string_view text);
[[nodiscard]] std::string capitalized(std::string text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::vector<std::string> split(std::string_view text, std::string_view separators);
[[nodiscard]] std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// A line for each row, with the cells indented and in columns.
[[nodiscard]] std::string alignedRows(const std::vector<std::vector<std::string>>& rows);
/// The word nearest to a misspelt one, or nothing if none is near.
[[nodiscard]] std::string nearestWord(std::string_view word, const std::vector<std::string>& choices);

} // namespace ti
