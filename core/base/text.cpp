#include "core/base/text.hpp"

#include "core/base/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

namespace ti {
namespace {

/// The lead bytes from `first` to `last` start a sequence of `length` bytes, whose second lies in the given range.
struct Utf8Form {
    unsigned first;
    unsigned last;
    std::size_t length;
    unsigned lowest;
    unsigned highest;
};

/// Unicode's table of well-formed sequences, which rules out overlong forms and surrogates. The C1 control characters
/// are left out too, because terminals act on them.
constexpr std::array kUtf8Forms{Utf8Form{0x00, 0x7F, 1, 0x00, 0x00}, Utf8Form{0xC2, 0xC2, 2, 0xA0, 0xBF},
                                Utf8Form{0xC3, 0xDF, 2, 0x80, 0xBF}, Utf8Form{0xE0, 0xE0, 3, 0xA0, 0xBF},
                                Utf8Form{0xE1, 0xEC, 3, 0x80, 0xBF}, Utf8Form{0xED, 0xED, 3, 0x80, 0x9F},
                                Utf8Form{0xEE, 0xEF, 3, 0x80, 0xBF}, Utf8Form{0xF0, 0xF0, 4, 0x90, 0xBF},
                                Utf8Form{0xF1, 0xF3, 4, 0x80, 0xBF}, Utf8Form{0xF4, 0xF4, 4, 0x80, 0x8F}};

/// The bidirectional controls, which reorder what follows them, and the separators of lines and paragraphs.
bool changesTextLayout(char32_t point) {
    return point == 0x061C || point == 0x200E || point == 0x200F || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

/// Decodes one valid UTF-8 sequence.
char32_t codePointOf(std::string_view sequence) {
    const unsigned leadBits = sequence.size() == 1 ? 0x7FU : 0x7FU >> sequence.size();
    char32_t point = static_cast<unsigned char>(sequence[0]) & leadBits;
    for (const char byte : sequence.substr(1))
        point = point << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    return point;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

template <class Number>
std::optional<Number> parseEntireText(std::string_view text) {
    text = trimmed(text);
    Number value{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

} // namespace

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return result;
}

std::string capitalized(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kSpace);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
        if (end > at)
            parts.emplace_back(text.substr(at, end - at));
        at = end + 1;
    }
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string listed(const std::vector<std::string>& parts) {
    if (parts.size() < 2)
        return joined(parts);
    return joined({parts.begin(), parts.end() - 1}) + " and " + parts.back();
}

std::size_t sequenceLength(std::string_view text) {
    const auto isWithin = [&](std::size_t at, unsigned lowest, unsigned highest) {
        const unsigned byte = at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
        return byte >= lowest && byte <= highest;
    };
    for (const Utf8Form& form : kUtf8Forms) {
        if (!isWithin(0, form.first, form.last))
            continue;
        bool valid = form.length == 1 || isWithin(1, form.lowest, form.highest);
        for (std::size_t at = 2; at < form.length; ++at)
            valid = valid && isWithin(at, 0x80, 0xBF);
        return valid ? form.length : 0;
    }
    return 0;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = sequenceLength(text);
        const auto lead = static_cast<unsigned char>(text[0]);
        if (length == 0 || lead < 0x20 || lead == 0x7F)
            result += fmt::format("\\x{:02x}", lead);
        else if (const char32_t point = codePointOf(text.substr(0, length)); changesTextLayout(point))
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
        else
            result += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string htmlEscaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        switch (letter) {
        case '&': result += "&amp;"; break;
        case '<': result += "&lt;"; break;
        case '>': result += "&gt;"; break;
        case '"': result += "&quot;"; break;
        default: result += letter;
        }
    }
    return result;
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& choices) {
    std::size_t best = 3; // Two edits cover a swapped pair of letters.
    std::string nearest;
    for (const std::string& choice : choices) {
        if (const std::size_t distance = editDistance(lowered(word), choice); distance < best) {
            best = distance;
            nearest = choice;
        }
    }
    return nearest;
}

std::optional<Index> parseInteger(std::string_view text) {
    return parseEntireText<Index>(text);
}

Index requireInteger(std::string_view text) {
    const std::optional<Index> number = parseInteger(text);
    if (!number)
        reject("'{}' is not a whole number", printable(text));
    return *number;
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

std::string counted(Index count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string numbered(std::string_view noun, std::span<const Index> numbers) {
    constexpr std::size_t kMostNamed = 6; // What fits in a sentence; JSON has them all.
    std::vector<std::string> parts;
    for (const Index number : numbers.first(std::min(numbers.size(), kMostNamed)))
        parts.push_back(std::to_string(number));
    if (numbers.size() > kMostNamed)
        parts.push_back(fmt::format("{} more", numbers.size() - kMostNamed));
    return fmt::format("{}{} {}", noun, numbers.size() == 1 ? "" : "s", listed(parts));
}

} // namespace ti
