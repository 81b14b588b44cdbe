#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// A histogram with equal bins in the tensor's own units. Out-of-range and non-finite values are not counted.
struct Histogram {
    double low = 0; ///< The first bin's left edge.
    double width = 1;
    std::vector<Index> counts;

    /// Makes empty bins over the values' range. If the values lie on a grid `step` apart, each bin covers the same
    /// whole number of grid points, so that no false comb pattern appears. Pass a `step` of 0 if there is no grid.
    [[nodiscard]] static Histogram over(const Moments& values, double step, Index mostBins);

    [[nodiscard]] double centre(Index bin) const { return low + (static_cast<double>(bin) + 0.5) * width; }
};

/// Counts every element. Channel `c` goes into histogram `c`, or all channels go into the same one if only one is
/// given.
void countInto(std::vector<Histogram>& histograms, const ImageView& view, const Control& control = {});

} // namespace ti
