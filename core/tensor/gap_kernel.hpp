#pragma once

#include "core/base/index.hpp"

#include <span>

namespace ti {

/// The anchors are `anchors` values that lie `spacing` apart, from the start of `window`. For each anchor and each lag,
/// this adds `finiteGap(window[anchor], window[anchor + lag])` to `sums[lag]`.
void addGapsFromAnchors(const float* window, Index anchors, Index spacing, std::span<float> sums);

} // namespace ti
