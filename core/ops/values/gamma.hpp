#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Raises the pixels, scaled to 0..1, to a power. `levels` is the normalization that is undone first and redone after.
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
