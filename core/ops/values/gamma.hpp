#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// A power of the pixels in 0..1, or the sRGB curve that is nearest to that power.
struct ToneCurve {
    double exponent = 1;
    bool isSrgb = false;

    [[nodiscard]] double operator()(double unit) const;
    bool operator==(const ToneCurve&) const = default;
};

constexpr ToneCurve kSrgbToLinear{2.2, true};
constexpr ToneCurve kLinearToSrgb{1 / 2.2, true};

/// Applies a curve to the pixels. `levels` is the normalization that is undone first and redone after.
struct Gamma {
    ToneCurve curve;
    Scaling levels;
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    bool operator==(const Gamma&) const = default;
};

} // namespace ti::op
