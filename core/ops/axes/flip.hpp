#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Reverses one axis.
struct Flip {
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Flip&) const = default;
};

} // namespace ti::op
