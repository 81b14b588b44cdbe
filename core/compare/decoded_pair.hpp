#pragma once

#include "core/tensor/tensor.hpp"

/// Equal stored values are not the same data if a palette or a scale gives them another meaning.
namespace ti {

/// What two tensors' values stand for.
struct DecodedPair {
    Tensor a;
    Tensor b;
    std::string reason; ///< A sentence on why they are not compared as stored.
    std::string advice;
};

/// Nothing unless both are quantized, and differently.
[[nodiscard]] std::optional<DecodedPair> dequantizedPair(const Tensor& a, const Tensor& b);
/// Nothing unless both have a palette, and the two differ.
[[nodiscard]] std::optional<DecodedPair> colouredPair(const Tensor& a, const Tensor& b);

/// A sentence on what only one of the two has, such as a palette. Empty if there is no such thing.
[[nodiscard]] std::string oneSidedMeaningOf(const Tensor& a, const Tensor& b);

} // namespace ti
