#include "core/ops/values/quantize.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti::op {

std::string Quantize::description() const {
    return fmt::format("{} to {}", truncated ? "truncate" : "round", nameOf(dtype));
}

double Quantize::map(Index channel, double value) const {
    // In float32, a whole level can come back this much too small, and must not be truncated to the one below.
    constexpr double kLevelError = 1e-3;
    if (isFloat(dtype))
        return roundedTo(dtype, value);
    const double level = levels.level(channel, value);
    return levels.value(channel, truncated ? std::floor(level + kLevelError) : std::nearbyint(level));
}

DType Quantize::resultType(DType /*input*/) {
    return DType::Float32;
}

} // namespace ti::op
