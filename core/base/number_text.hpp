#pragma once

#include "core/base/index.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Parses and formats numbers and shapes.
namespace ti {

[[nodiscard]] std::optional<Index> parseInteger(std::string_view text);
/// Rejects text that is not a whole number.
[[nodiscard]] Index requireInteger(std::string_view text);
[[nodiscard]] bool requireBoolean(std::string_view text);
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// A number for people: whole numbers in full, others to `digits` significant digits.
[[nodiscard]] std::string numberText(double value, int digits = 5);
[[nodiscard]] std::string numbersText(std::span<const double> values, int digits = 5);
[[nodiscard]] std::string percentText(double share);
/// "(1, 3, 224, 224)", as Python prints a tuple.
[[nodiscard]] std::string shapeText(std::span<const Index> shape);
/// "[0, 2, 17]".
[[nodiscard]] std::string indexText(std::span<const Index> index);

} // namespace ti
