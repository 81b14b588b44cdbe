#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Position `i` along one axis takes what was at `order[i]`. Positions may be left out or repeated.
struct Reorder {
    int axis;
    Shape order;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Reorder&) const = default;
};

/// NumPy's argsort. For a permutation, that is its inverse.
[[nodiscard]] Shape placesIn(const Shape& order);

} // namespace ti::op
