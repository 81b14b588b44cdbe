#include "core/base/number_text.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace ti {
namespace {

template <class Number>
std::optional<Number> parseEntireText(std::string_view text) {
    text = trimmed(text);
    Number value{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

} // namespace

std::optional<Index> parseInteger(std::string_view text) {
    return parseEntireText<Index>(text);
}

Index requireInteger(std::string_view text) {
    const std::optional<Index> number = parseInteger(text);
    if (!number)
        reject("'{}' is not a whole number", printable(text));
    return *number;
}

bool requireBoolean(std::string_view text) {
    const std::string word = lowered(text);
    if (word != "true" && word != "false")
        reject("expected true or false");
    return word == "true";
}

std::optional<double> parseNumber(std::string_view text) {
    return parseEntireText<double>(text);
}

std::string numberText(double value, int digits) {
    constexpr double kLargestExactInteger = 0x1p53;
    if (std::isnan(value))
        return "nan";
    if (value == std::round(value) && std::abs(value) <= kLargestExactInteger)
        return fmt::format("{}", static_cast<Index>(value));
    const bool longIntegerPart = std::abs(value) >= std::pow(10.0, digits) && std::abs(value) <= kLargestExactInteger;
    return longIntegerPart ? fmt::format("{:.1f}", value) : fmt::format("{:.{}g}", value, digits);
}

std::string numbersText(std::span<const double> values, int digits) {
    std::vector<std::string> parts;
    for (const double value : values)
        parts.push_back(numberText(value, digits));
    return "[" + joined(parts) + "]";
}

std::string percentText(double share) {
    const double percent = 100 * share;
    return percent > 0 && percent < 1 ? fmt::format("{:.2g}%", percent) : fmt::format("{:.0f}%", percent);
}

std::string shapeText(std::span<const Index> shape) {
    return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

std::string indexText(std::span<const Index> index) {
    return fmt::format("[{}]", fmt::join(index, ", "));
}

} // namespace ti
