#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// `scan` counts masked elements as NaN. This removes them from the statistics of `view`, which is a view of `tensor`.
void leaveOutMasked(Statistics& statistics, const ImageView& view, const Tensor& tensor, const Control& control);

} // namespace ti
