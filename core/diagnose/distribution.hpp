#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/stats/histogram.hpp"
#include "core/stats/quantiles.hpp"

namespace ti {

/// Histograms of part or all of an inspected tensor, on its value grid: one for each colour, or one for all maps.
struct Distribution {
    std::vector<Histogram> histograms;
    std::vector<Moments> moments;
    Quantiles sample;
    Index farOut = 0; ///< Values that the histograms leave out, since the rest would shrink to a line beside them.
};

/// `part` is the whole of `inspection.view` if absent.
[[nodiscard]] Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part = {},
                                          const Control& control = {});

} // namespace ti
