#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// Takes a tensor's masked elements, which `scan` has counted as NaN, out of the statistics of a view of it.
void leaveOutMasked(Statistics& statistics, const ImageView& view, const Tensor& tensor, const Control& control);

} // namespace ti
