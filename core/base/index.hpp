#pragma once

#include <cstdint>
#include <vector>

namespace ti {

/// Sizes, positions and strides. Signed, because a stride may run backwards.
using Index = std::int64_t;

[[nodiscard]] constexpr Index ceilDiv(Index value, Index divisor) {
    return (value + divisor - 1) / divisor;
}

/// 0, 1, 2 and so on, up to `count` - 1.
[[nodiscard]] inline std::vector<Index> countingUp(Index count) {
    std::vector<Index> numbers(count);
    for (Index at = 0; at < count; ++at)
        numbers[at] = at;
    return numbers;
}

/// The middle of part `part` when `size` is cut into `parts` equal ones.
[[nodiscard]] constexpr Index spread(Index part, Index parts, Index size) {
    return (2 * part + 1) * size / (2 * parts);
}

/// The `number`th of a fixed sequence of positions in [0, size) that falls in step with no row length or pattern.
[[nodiscard]] constexpr Index scatter(Index number, Index size) {
    // SplitMix64's finalizer.
    auto bits = static_cast<std::uint64_t>(number + 1) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return static_cast<Index>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(size));
}

} // namespace ti
