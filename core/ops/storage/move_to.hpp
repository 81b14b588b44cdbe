#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Moves the tensor to the GPU or the CPU.
struct MoveTo {
    bool gpu;

    [[nodiscard]] static std::string description();
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] static std::string openCv();
    bool operator==(const MoveTo&) const = default;
};

} // namespace ti::op
