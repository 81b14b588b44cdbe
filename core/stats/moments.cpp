#include "core/stats/moments.hpp"

#include <algorithm>

namespace ti {

void Moments::add(double value) {
    if (std::isfinite(value))
        merge({.count = 1, .min = value, .max = value, .mean = value});
    else
        ++(std::isnan(value) ? nan : inf);
}

// Chan's formula, which stays accurate for values far from zero.
void Moments::merge(const Moments& other) {
    nan += other.nan;
    inf += other.inf;
    if (other.count == 0)
        return;
    const double share = static_cast<double>(other.count) / static_cast<double>(count + other.count);
    const double step = other.mean - mean;
    squaredDeviations += other.squaredDeviations + (count == 0 ? 0 : step * step * static_cast<double>(count) * share);
    mean += step * share;
    count += other.count;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
}

Moments pooled(std::span<const Moments> parts) {
    Moments all;
    for (const Moments& part : parts)
        all.merge(part);
    return all;
}

} // namespace ti
