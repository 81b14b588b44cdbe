#include "core/trace/site.hpp"

#include <algorithm>

namespace ti {
namespace {

/// Joins the lines into one. A string with a "#" in it is cut off too, which at worst hides a name.
std::string withoutComments(const std::vector<std::string>& lines) {
    std::string code;
    for (const std::string& line : lines)
        code += line.substr(0, line.find('#')) + ' ';
    return code;
}

/// Whether `text` stands in the code, and is not a part of a longer name.
bool hasWhole(std::string_view code, std::string_view text) {
    for (std::size_t at = code.find(text); at != std::string_view::npos; at = code.find(text, at + 1)) {
        const bool runsOn = isNameLetter(text.back()) && isNameLetter(code[at + text.size()]);
        if ((at == 0 || !isNameLetter(code[at - 1])) && !runsOn)
            return true;
    }
    return false;
}

} // namespace

bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool Site::mentions(std::string_view name) const {
    return hasWhole(withoutComments(code), name);
}

bool Site::calls(std::string_view name) const {
    return mentions(std::string(name) + "(") || mentions(std::string(name) + "_(");
}

std::string Site::firstCall() const {
    constexpr std::string_view kReturn = "return ";
    const std::string text = withoutComments(code);
    std::size_t start = text.starts_with(kReturn) ? kReturn.size() : 0;
    if (const std::size_t equals = text.find('='); equals < text.find('('))
        start = std::min(text.find_first_not_of(' ', equals + 1), text.size());
    const std::string_view rest = std::string_view(text).substr(start);
    const auto* end = std::ranges::find_if(rest, [](char letter) { return !isNameLetter(letter) && letter != '.'; });
    return end != rest.end() && *end == '(' ? std::string(rest.begin(), end) : "";
}

} // namespace ti
