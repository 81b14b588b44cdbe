#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Raises the levels, as shares of white, to a power. The values keep their units.
struct Gamma {
    double exponent;
    Scaling levels;
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    bool operator==(const Gamma&) const = default;
};

} // namespace ti::op
