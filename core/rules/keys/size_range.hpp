#pragma once

#include "core/base/index.hpp"

#include <algorithm>
#include <limits>
#include <string>

namespace ti {

/// The sizes that an axis may have, both ends included.
struct SizeRange {
    static constexpr Index kUnbounded = std::numeric_limits<Index>::max();

    Index least = 0;
    Index most = kUnbounded;

    [[nodiscard]] static SizeRange exactly(Index size) { return {size, size}; }
    [[nodiscard]] static SizeRange between(Index a, Index b) { return {std::min(a, b), std::max(a, b)}; }
    /// Reads "224", "1..32", "1.." or "*".
    [[nodiscard]] static SizeRange parse(std::string_view text);
    [[nodiscard]] bool admits(Index size) const { return size >= least && size <= most; }
    [[nodiscard]] bool isFixed() const { return least == most; }
    [[nodiscard]] bool isFree() const { return least == 0 && most == kUnbounded; }
    [[nodiscard]] std::string text() const;
    bool operator==(const SizeRange&) const = default;
};

} // namespace ti
