#pragma once

#include "core/ops/op.hpp"

namespace ti::op {

/// Reverses an axis of three colour channels.
struct SwapRedAndBlue {
    int axis;    ///< Counted from the end.
    DType dtype; ///< OpenCV converts the colours of only some dtypes.

    [[nodiscard]] std::string description() const;
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    [[nodiscard]] std::optional<Op> inverse() const;
    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
    bool operator==(const SwapRedAndBlue&) const = default;
};

} // namespace ti::op
