#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Lays the memory out in the order of the shape.
struct MakeContiguous {

    [[nodiscard]] static std::string description();
    [[nodiscard]] static Tensor apply(const Tensor& tensor);
    [[nodiscard]] static std::string python(const Python& language);
    [[nodiscard]] static std::string openCv();
    bool operator==(const MakeContiguous&) const = default;
};

} // namespace ti::op
