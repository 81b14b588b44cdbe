#include "core/base/printable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

} // namespace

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

} // namespace ti
