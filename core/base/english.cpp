#include "core/base/english.hpp"

#include "core/base/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ti {

std::string listed(const std::vector<std::string>& parts) {
    if (parts.size() < 2)
        return joined(parts);
    return joined({parts.begin(), parts.end() - 1}) + " and " + parts.back();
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
