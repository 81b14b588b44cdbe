#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace ti {

/// NaN if there are no values, or one of them is NaN.
[[nodiscard]] inline double medianOf(std::vector<double> values) {
    if (values.empty() || std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
        return std::numeric_limits<double>::quiet_NaN();
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace ti
