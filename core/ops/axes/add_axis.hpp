#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// An axis of size 1, which is `axis` of the result.
struct AddAxis {
    int axis;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const AddAxis&) const = default;
};

} // namespace ti::op
