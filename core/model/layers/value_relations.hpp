#pragma once

#include "core/model/layers/activations.hpp"

/// Tests of how two float32 tensors with the same shape and order are related.
namespace ti {

/// Whether each channel of B is a straight line of A's, as after another bias or BatchNorm. Zeros are left out, since a
/// ReLU may follow.
[[nodiscard]] bool differByChannelLines(const Tensor& a, const Tensor& b, double proportions);
/// Whether one is a smooth function of the other, as two activation functions of the same values are.
[[nodiscard]] bool differByFunction(const Tensor& a, const Tensor& b);

enum class KernelRelation : std::uint8_t { Same, Transposed, Flipped, Other };

/// How B's filters are related to A's. Each may be scaled, as by a folded BatchNorm.
[[nodiscard]] KernelRelation relationOfWeights(const Tensor& a, const Tensor& b, const Precision& precision);

} // namespace ti
