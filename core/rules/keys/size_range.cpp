#include "core/rules/keys/size_range.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

namespace ti {

SizeRange SizeRange::parse(std::string_view text) {
    text = trimmed(text);
    if (text == "*")
        return {};
    const std::size_t dots = text.find("..");
    const auto least = parseInteger(text.substr(0, dots));
    std::optional<Index> most = least;
    if (dots != std::string_view::npos)
        most = text.ends_with("..") ? kUnbounded : parseInteger(text.substr(dots + 2));
    if (!least || !most || *least < 0 || *most < *least)
        reject("'{}' is not a size or a range such as \"1..32\"", printable(text));
    return {*least, *most};
}

std::string SizeRange::text() const {
    if (most == kUnbounded)
        return least == 0 ? "*" : fmt::format("{}..", least);
    return least == most ? std::to_string(least) : fmt::format("{}..{}", least, most);
}

} // namespace ti
