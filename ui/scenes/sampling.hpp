#pragma once

#include "core/base/index.hpp"

#include <algorithm>
#include <cmath>

namespace ti::ui {

/// A first frame has at most this many samples, which take a few milliseconds even when each is a cache miss.
constexpr double kFirstFrameSamples = 64 * 1024;

/// Returns about `count` positions, and at least one, spread evenly over `length` elements from `first`.
[[nodiscard]] inline std::vector<Index> samplesOver(Index first, Index length, double count) {
    std::vector<Index> positions(std::max<Index>(std::llround(count), 1));
    for (Index at = 0; at < std::ssize(positions); ++at)
        positions[at] = first + spread(at, std::ssize(positions), length);
    return positions;
}

} // namespace ti::ui
