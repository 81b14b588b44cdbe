#pragma once

#include "core/base/index.hpp"

#include <array>

/// The inner loops, compiled for each instruction set and chosen at run time. They sum in double precision.
namespace ti {

/// Three vectors of eight doubles, and a multiple of 1, 2, 3 and 4, so each lane keeps to one interleaved channel.
constexpr Index kLanes = 24;

using Lanes = std::array<double, kLanes>;

/// Sums are of `value - pivot`, which keeps the variance right for values far from zero.
struct LaneSums {
    Lanes pivot{};
    Lanes sum{};
    Lanes squares{};
    Lanes min{};
    Lanes max{};
};

/// Adds `groups * kLanes` values. A NaN or Inf shows as a sum that is not finite, and then `min` and `max` mean
/// nothing.
void accumulate(const float* values, Index groups, LaneSums& sums);
void accumulate(const double* values, Index groups, LaneSums& sums);

/// The reference `a * gain + offset` is called e here, and the error is `b - e`.
struct ErrorTerms {
    double gain = 1;
    double offset = 0;
    double absoluteTolerance = 0;
    double relativeTolerance = 0;
};

struct ErrorSums {
    double largest = 0;
    double absolute = 0;
    double squared = 0;
    double outside = 0; ///< How many errors exceed the tolerance.
    double product = 0;
    double expectedEnergy = 0;
    double actualEnergy = 0;
};

/// A NaN or Inf shows as an `absolute` that is not finite. `count` must be a multiple of 8.
[[nodiscard]] ErrorSums sumErrors(const float* a, const float* b, Index count, const ErrorTerms& terms);

} // namespace ti
