#include "core/io/json_text.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

#include <utf8/checked.h>

namespace ti {

void requireJsonWithinLimits(std::string_view text) {
    constexpr Index kMostValues = 12 * limits::kEntries; // A safetensors entry of rank 4 has 11 values.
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

std::string_view utf8TextOf(std::string_view bytes) {
    // UTF-16 text with only ASCII characters is also valid UTF-8, so it is recognized by its zero bytes.
    if (!utf8::is_valid(bytes.begin(), bytes.end()) || bytes.find('\0') != std::string_view::npos)
        reject("this is binary data, or text in an encoding such as UTF-16 or Latin-1; save it as UTF-8 text");
    return bytes.substr(utf8::starts_with_bom(bytes.begin(), bytes.end()) ? sizeof(utf8::bom) : 0);
}

} // namespace ti
