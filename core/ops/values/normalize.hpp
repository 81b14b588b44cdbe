#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// From 0..255 levels to the float32 values of a recipe.
struct Normalize {
    Scaling scaling;
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] double map(Index channel, double value) const;
    [[nodiscard]] static DType resultType(DType input);
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Normalize&) const = default;
};

} // namespace ti::op
