#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// Equal bins in the tensor's own units. Values outside them, and those that are not finite, are not counted.
struct Histogram {
    double low = 0; ///< The first bin's left edge.
    double width = 1;
    std::vector<Index> counts;

    /// Empty bins over the values' range. Where the values lie on a grid `step` apart, each bin holds the same whole
    /// number of grid points, so that no false comb appears; pass 0 for no grid.
    [[nodiscard]] static Histogram over(const Moments& values, double step, Index mostBins);

    [[nodiscard]] double centre(Index bin) const { return low + (static_cast<double>(bin) + 0.5) * width; }
};

/// Counts every element: channel `c` into histogram `c`, or all channels into the only one.
void countInto(std::vector<Histogram>& histograms, const ImageView& view, const Control& control = {});

} // namespace ti
