#pragma once

#include "core/base/control.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// The mask with its axes lined up with the target's, and repeated along those that it lacks.
/// Nothing if they cannot be lined up.
[[nodiscard]] std::optional<Tensor> alignMask(const Tensor& mask, const TensorRules& maskRules, const Tensor& target,
                                              const TensorRules& targetRules);

struct Masked {
    Tensor tensor; ///< The target with NaN for padding, which every scan leaves out.
    Index padding = 0;
    /// The first element marked as padding that differs from the padding before it in its channel.
    std::optional<Shape> uneven;
};

[[nodiscard]] Masked applyMask(const Tensor& target, const Tensor& alignedMask, double real, const Control& control);

} // namespace ti
