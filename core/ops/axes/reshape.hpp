#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// The same elements in C order under another shape. One size may be -1, for whatever is left.
struct Reshape {
    Shape shape;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Reshape&) const = default;
};

} // namespace ti::op
