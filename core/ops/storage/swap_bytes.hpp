#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Reverses the bytes of each element.
struct SwapBytes {

    [[nodiscard]] static std::string description();
    [[nodiscard]] static Tensor apply(const Tensor& tensor);
    [[nodiscard]] static std::optional<Op> inverse();
    [[nodiscard]] static std::string python(const Python& language);
    [[nodiscard]] static std::string openCv();
    bool operator==(const SwapBytes&) const = default;
};

} // namespace ti::op
