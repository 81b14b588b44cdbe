#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/stats/histogram.hpp"

namespace ti {

/// Histograms of part or all of an inspected tensor, on its value grid: one for each colour, or one for all maps.
struct Distribution {
    std::vector<Histogram> histograms;
    std::vector<Moments> moments;
};

/// `part` is the whole of `inspection.view` if absent.
[[nodiscard]] Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part = {},
                                          const Control& control = {});

} // namespace ti
