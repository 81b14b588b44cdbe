#pragma once

#include "core/base/index.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Lists and plurals for sentences.
namespace ti {

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listed(const std::vector<std::string>& parts);
/// "1 item", "3 items".
[[nodiscard]] std::string counted(Index count, std::string_view noun);
/// "item 3", "items 1, 4 and 9", "items 0, 1, 2, 3, 4, 5 and 250 more".
[[nodiscard]] std::string numbered(std::string_view noun, std::span<const Index> numbers);

} // namespace ti
