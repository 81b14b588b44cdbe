#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Changes nothing, and fails on another shape or dtype.
struct Assert {
    Shape shape;
    DType dtype;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Assert&) const = default;
};

} // namespace ti::op
