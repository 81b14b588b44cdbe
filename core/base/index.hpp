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

/// Evenly spaced sample positions: the middle of part number `part` when `size` is cut into `parts` equal parts.
[[nodiscard]] constexpr Index spread(Index part, Index parts, Index size) {
    return (2 * part + 1) * size / (2 * parts);
}

/// Pseudo-random sample position number `number` in [0, size). Unlike a fixed step, it cannot alias with a row length
/// or a pattern in the image. It is the same in every run.
[[nodiscard]] constexpr Index scatter(Index number, Index size) {
    // SplitMix64's finalizer.
    auto bits = static_cast<std::uint64_t>(number + 1) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return static_cast<Index>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(size));
}

/// Position of sample `number` out of at most `samples`: every position in turn if `size` has no more, else scattered.
[[nodiscard]] constexpr Index samplePosition(Index number, Index samples, Index size) {
    return size <= samples ? number : scatter(number, size);
}

} // namespace ti
