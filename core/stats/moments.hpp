#pragma once

#include "core/base/index.hpp"

#include <cmath>
#include <limits>
#include <span>

namespace ti {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

/// Statistics of the finite values in a set, and counts of its NaN and Inf values.
struct Moments {
    Index count = 0;
    double min = kInfinity;
    double max = -kInfinity;
    double mean = 0;
    double squaredDeviations = 0;
    Index nan = 0;
    Index inf = 0;

    void add(double value);
    void merge(const Moments& other);

    /// The population standard deviation.
    [[nodiscard]] double deviation() const { return std::sqrt(squaredDeviations / static_cast<double>(count)); }
    [[nodiscard]] Index nonFinite() const { return nan + inf; }
    [[nodiscard]] bool isConstant() const { return min == max; }
    bool operator==(const Moments&) const = default;
};

[[nodiscard]] Moments pooled(std::span<const Moments> parts);

} // namespace ti
