#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Takes away an axis of size 1.
struct DropAxis {
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const DropAxis&) const = default;
};

} // namespace ti::op
