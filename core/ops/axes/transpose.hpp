#pragma once

#include "core/ops/op.hpp"
#include "core/tensor/layout.hpp"

namespace ti::op {

/// Axis `i` of the result is axis `order[i]`.
struct Transpose {
    Shape order;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const Transpose&) const = default;
};

/// HWC to CHW for `Planar`, and CHW to HWC for `Interleaved`, on the last three axes of a tensor of this rank.
[[nodiscard]] Transpose toOrder(MemoryOrder order, int rank);

} // namespace ti::op
