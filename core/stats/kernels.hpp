#pragma once

#include "core/base/index.hpp"

#include <array>

/// The SIMD inner loops, compiled for each instruction set and chosen at run time. They sum in double precision.
namespace ti {

/// 24 lanes are three vectors of eight doubles. 24 is also a multiple of 1, 2, 3 and 4, so each lane always sees the
/// same interleaved channel.
constexpr Index kLanes = 24;

using Lanes = std::array<double, kLanes>;

/// Running sums for each lane. They add up `value - pivot`, which keeps the variance accurate for values far from zero.
struct LaneSums {
    Lanes pivot{};
    Lanes sum{};
    Lanes squares{};
    Lanes min{};
    Lanes max{};
};

/// Adds `groups * kLanes` values. A NaN or Inf makes a sum non-finite, and `min` and `max` are then invalid.
void accumulate(const float* values, Index groups, LaneSums& sums);
void accumulate(const double* values, Index groups, LaneSums& sums);

/// The expected value is `a * gain + offset`, and the error is `b` minus the expected value.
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

/// A NaN or Inf in the input makes `absolute` non-finite. `count` must be a multiple of 8.
[[nodiscard]] ErrorSums sumErrors(const float* a, const float* b, Index count, const ErrorTerms& terms);

} // namespace ti
