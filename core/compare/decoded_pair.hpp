#pragma once

#include "core/tensor/tensor.hpp"

/// Equal stored values are not the same data if a palette or a scale gives them another meaning.
namespace ti {

/// The values that two tensors represent, after dequantizing or looking up the palette.
struct DecodedPair {
    Tensor a;
    Tensor b;
    std::string reason; ///< A sentence on why they are not compared as stored.
    std::string advice;
};

/// Returns nothing unless both tensors are quantized, with different parameters.
[[nodiscard]] std::optional<DecodedPair> dequantizedPair(const Tensor& a, const Tensor& b);
/// Returns nothing unless both tensors have a palette, and the palettes differ.
[[nodiscard]] std::optional<DecodedPair> colouredPair(const Tensor& a, const Tensor& b);

/// A sentence on metadata in which the two differ, such as a palette or the EXIF orientation. Empty if there is none.
[[nodiscard]] std::string metadataDifferenceOf(const Tensor& a, const Tensor& b);

} // namespace ti
