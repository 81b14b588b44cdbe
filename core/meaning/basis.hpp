#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ti {

/// How we come to believe something about a tensor: from its values, from its file or contract, or from the user.
enum class Basis : std::uint8_t { Inferred, Declared, Chosen };

[[nodiscard]] inline std::string_view nameOf(Basis basis) {
    constexpr std::array<std::string_view, 3> kNames{"inferred", "declared", "chosen"};
    return kNames[static_cast<std::size_t>(basis)];
}

} // namespace ti
