#include "core/io/json_text.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace ti {
namespace {

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + (bigEndian ? 0 : 1)]) * 256U +
               static_cast<unsigned char>(bytes[at + (bigEndian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t point = unit(at);
        if (point >= 0xD800 && point < 0xDC00 && at + 3 < bytes.size()) {
            at += 2;
            point = 0x10000 + (point % 0x400 << 10U) + unit(at) % 0x400;
        }
        appendUtf8(text, point);
    }
    return text;
}

} // namespace

void requireModestJson(std::string_view text) {
    constexpr Index kMostValues = 12 * limits::kEntries; // A rank-4 entry has 11.
    Index depth = 0;
    Index values = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"')
            quoted = !quoted;
        else if (quoted)
            at += letter == '\\' ? 1 : 0;
        else if (letter == ']' || letter == '}')
            --depth;
        else if (letter == ',' || letter == '[' || letter == '{') {
            if (letter != ',' && ++depth > limits::kNesting)
                reject("JSON nested deeper than the limit of {} levels", limits::kNesting);
            if (++values > kMostValues)
                reject("JSON with more than the limit of {} values", kMostValues);
        }
    }
}

void appendUtf8(std::string& text, char32_t point) {
    unsigned extra = 0;
    for (const char32_t firstOfLongerForm : {0x80, 0x800, 0x10000})
        extra += point >= firstOfLongerForm ? 1 : 0;
    const unsigned lead = extra == 0 ? 0 : 0xFF00U >> (extra + 1);
    text += static_cast<char>(lead | point >> (6 * extra));
    for (unsigned left = extra; left > 0; --left)
        text += static_cast<char>(0x80U | (point >> (6 * (left - 1)) & 0x3FU));
}

std::string decodedText(std::string_view bytes) {
    // Without a mark, UTF-16 shows in the zero half of the first character, which in JSON is ASCII.
    const bool little = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0');
    const bool big = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
    std::string text = little || big ? fromUtf16(bytes, big) : std::string(bytes);
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    while (text.starts_with(kMark))
        text.erase(0, kMark.size());
    return text;
}

} // namespace ti
