#include "core/ops/values/quantize.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti::op {

std::string Quantize::description() const {
    return fmt::format("{} to {}", truncated ? "truncate" : "round", nameOf(dtype));
}

double Quantize::map(Index channel, double value) const {
    // Float32 leaves a whole level up to this far short, which must not truncate to the level below.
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
