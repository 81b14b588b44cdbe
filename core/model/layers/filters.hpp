#pragma once

#include "core/model/layers/activations.hpp"

namespace ti {

/// The weights that a layer's values come from. They are only read on request, since most are never looked at.
struct Filters {
    std::string layer; ///< The convolution or linear layer, which may come before a BatchNorm and a ReLU.
    /// Gives floats with one filter for each index of the first axis. A quantized filter may lack its scale.
    std::function<Tensor()> load;
};

/// Nothing if there are no weights in this layer or shortly before it, on the same branch.
[[nodiscard]] std::optional<Filters> filtersBefore(const Activations& model, Index layer);

/// B's filters, each scaled to the length of A's, since a BatchNorm or a quantization scale may be folded into it.
[[nodiscard]] Tensor scaledLike(const Tensor& a, const Tensor& b);

} // namespace ti
