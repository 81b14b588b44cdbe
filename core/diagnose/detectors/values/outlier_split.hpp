#pragma once

#include "core/base/control.hpp"
#include "core/stats/moments.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// A tensor's values, split into those inside a radius around a centre and the outliers outside it.
struct OutlierSplit {
    Moments inside;
    Moments outside;
    double gap = kInfinity; ///< From the values inside to the nearest one outside.
    Shape first;
};

/// Reads every element, so call it only once a sample has shown outliers.
[[nodiscard]] OutlierSplit splitOutliers(std::span<const Tensor> tensors, double centre, double radius,
                                         const Control& control);

} // namespace ti
