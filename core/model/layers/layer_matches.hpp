#pragma once

#include "core/model/layers/activations.hpp"

namespace ti {

/// How far B's values are from A's, over all elements.
struct LayerError {
    double sqnr = 0; ///< In dB. It is infinite for equal values, and minus infinity if only one side has NaN or Inf.
    double cosine = 0;
    double largest = 0;
};

/// What puts the elements of one of B's tensors into the order of A's.
enum class ChannelMove : std::uint8_t { None, LastToFirst, FirstToLast };

struct LayerMatch {
    Index inA = 0;
    ChannelMove move = ChannelMove::None;
    LayerError error;
    bool isConstant = false; ///< Then it agrees whatever came before it.
};

/// For each of B's layers, the layer of A with the most similar values, if any is similar at all.
[[nodiscard]] std::vector<std::optional<LayerMatch>> matchLayers(const Activations& a, const Activations& b,
                                                                 const Control& control);

/// Compares two tensors of one size in the order that suits them best.
[[nodiscard]] LayerMatch matchWith(Index inA, const Tensor& a, const Tensor& b);
/// B's values in the order and shape of A's.
[[nodiscard]] Tensor alignedWith(const Shape& shapeOfA, const Tensor& b, ChannelMove move);
[[nodiscard]] LayerError errorBetween(std::span<const float> a, std::span<const float> b);

} // namespace ti
