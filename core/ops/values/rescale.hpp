#pragma once

#include "core/ops/op.hpp"

namespace ti {

struct Affine {
    double gain = 1;
    double offset = 0;

    [[nodiscard]] double operator()(double value) const { return value * gain + offset; }
    [[nodiscard]] Affine inverse() const { return gain == 0 ? Affine{} : Affine{1 / gain, -offset / gain}; }
    bool operator==(const Affine&) const = default;
};

} // namespace ti

namespace ti::op {

/// Applies a gain and an offset to each of any number of channels, giving float32.
struct Rescale {
    std::vector<Affine> lines;
    int axis;

    [[nodiscard]] static std::string description();
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Rescale&) const = default;
};

} // namespace ti::op
