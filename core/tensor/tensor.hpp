#pragma once

#include "core/tensor/bytes.hpp"
#include "core/tensor/elements.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ti {

using Shape = std::vector<Index>;

/// 0xAARRGGBB.
using Colour = std::uint32_t;

[[nodiscard]] constexpr Colour colourOf(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return alpha << 24U | red << 16U | green << 8U | blue;
}

enum class Backend : std::uint8_t { NumPy, Torch, Jax };

[[nodiscard]] std::string_view nameOf(Backend backend);

/// What a picture file says beyond its samples. Its layout is HW or HWC and its colours are in RGB order.
struct PictureFacts {
    std::vector<Colour> palette;
    int exifOrientation = 1;
    bool fromCamera = false;
    bool cmyk = false;
    bool whiteIsZero = false;
    bool hasAlpha = false;
    double white = 0; ///< The largest sample, where the bit depth is not the dtype's; else 0.
};

/// Immutable facts from a file. The factories guarantee that every element lies inside `bytes`.
struct Tensor {
    Bytes bytes; ///< Starts at the first element.
    Encoding encoding;
    Shape shape;
    Shape strides; ///< In bytes.
    Backend backend = Backend::NumPy;
    std::optional<std::string> device;
    std::optional<PictureFacts> picture;
    bool guessed = false;           ///< Dtype and shape were worked out from a headerless dump.
    std::vector<std::string> notes; ///< Assumptions made in reading, which the user must see.

    [[nodiscard]] static Tensor strided(const Bytes& bytes, Encoding encoding, Shape shape, Shape strides);
    /// In C order.
    [[nodiscard]] static Tensor packed(const Bytes& bytes, Encoding encoding, const Shape& shape);
    /// In Fortran order.
    [[nodiscard]] static Tensor columnMajor(const Bytes& bytes, Encoding encoding, const Shape& shape);
    [[nodiscard]] static Tensor ofFloats(std::vector<float> values, const Shape& shape);

    [[nodiscard]] DType dtype() const { return encoding.dtype; }
    [[nodiscard]] int rank() const { return static_cast<int>(shape.size()); }
    [[nodiscard]] Index size() const;
    [[nodiscard]] double at(std::span<const Index> index) const;
    /// The same elements in C order; a copy only if they are not so already.
    [[nodiscard]] Tensor contiguous() const;
};

/// Rejects a negative size, too many axes and a product that overflows.
[[nodiscard]] Index elementCount(const Shape& shape);
[[nodiscard]] Index byteCount(DType dtype, const Shape& shape);
[[nodiscard]] Shape unravel(Index flat, const Shape& shape);

} // namespace ti
