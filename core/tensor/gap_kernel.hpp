#pragma once

#include "core/base/index.hpp"

#include <span>

namespace ti {

/// For each of `anchors` values that lie `spacing` apart from the start of `window`, adds its `finiteGap` to the value
/// `lag` further on to `sums[lag]`.
void addGapsFromAnchors(const float* window, Index anchors, Index spacing, std::span<float> sums);

} // namespace ti
