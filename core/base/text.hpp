#pragma once

#include "core/base/index.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ti {

[[nodiscard]] std::string lowered(std::string_view text);
[[nodiscard]] std::string capitalized(std::string text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::vector<std::string> split(std::string_view text, std::string_view separators);
[[nodiscard]] std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listed(const std::vector<std::string>& parts);
/// The length of the UTF-8 sequence that starts the text; 0 if it is invalid, or one of the C1 controls.
[[nodiscard]] std::size_t sequenceLength(std::string_view text);
/// Text from a file as valid UTF-8 with no control characters, so that it cannot fake a line of output, reorder
/// one or send commands to a terminal.
[[nodiscard]] std::string printable(std::string_view text);
[[nodiscard]] std::string htmlEscaped(std::string_view text);
/// The word nearest to a misspelt one, or nothing if none is near.
[[nodiscard]] std::string nearestWord(std::string_view word, const std::vector<std::string>& choices);

[[nodiscard]] std::optional<Index> parseInteger(std::string_view text);
/// Rejects text that is not a whole number.
[[nodiscard]] Index requireInteger(std::string_view text);
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// A number for people: whole numbers in full, others to `digits` significant digits.
[[nodiscard]] std::string numberText(double value, int digits = 5);
[[nodiscard]] std::string numbersText(std::span<const double> values, int digits = 5);
[[nodiscard]] std::string percentText(double share);
/// "(1, 3, 224, 224)", as Python prints a tuple.
[[nodiscard]] std::string shapeText(std::span<const Index> shape);
/// "[0, 2, 17]".
[[nodiscard]] std::string indexText(std::span<const Index> index);
/// "1 item", "3 items".
[[nodiscard]] std::string counted(Index count, std::string_view noun);
/// "item 3", "items 1, 4 and 9", "items 0, 1, 2, 3, 4, 5 and 250 more".
[[nodiscard]] std::string numbered(std::string_view noun, std::span<const Index> numbers);

} // namespace ti
