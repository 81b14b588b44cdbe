#pragma once

#include "core/base/index.hpp"

#include <limits>
#include <string>

namespace ti {

/// The sizes that an axis may have, both ends included.
struct SizeRange {
    static constexpr Index kUnbounded = std::numeric_limits<Index>::max();

    Index least = 0;
    Index most = kUnbounded;

    /// Reads "224", "1..32", "1.." or "*".
    [[nodiscard]] static SizeRange parse(std::string_view text);
    [[nodiscard]] bool admits(Index size) const { return size >= least && size <= most; }
    [[nodiscard]] std::string text() const;
    bool operator==(const SizeRange&) const = default;
};

} // namespace ti
