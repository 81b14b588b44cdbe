#include "core/base/path.hpp"

#include "core/base/strings.hpp"

namespace ti {

Path pathOf(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string textOf(const Path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string extensionOf(const Path& path) {
    return lowered(textOf(path.extension()));
}

} // namespace ti
