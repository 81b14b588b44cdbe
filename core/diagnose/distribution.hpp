#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/stats/histogram.hpp"
#include "core/stats/quantiles.hpp"

namespace ti {

/// Histograms of all or part of a tensor, binned on its value grid: one for each colour, or one for all feature maps.
struct Distribution {
    std::vector<Histogram> histograms;
    std::vector<Moments> moments;
    Quantiles sample;
    Index outliers = 0; ///< Outliers that are left out, since they would squeeze the other values into a few bins.
};

/// `part` is the whole of `inspection.view` if absent.
[[nodiscard]] Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part = {},
                                          const Control& control = {});

} // namespace ti
