#pragma once

#include "core/compare/metrics/metrics.hpp"

namespace ti {

/// Wang's SSIM with an 11x11 Gaussian window, over a few items and at most their central megapixel.
void addSsim(Metrics& metrics, Index items, const AlignedItem& alignedItem);

} // namespace ti
