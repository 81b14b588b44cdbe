#pragma once

#include "core/tensor/bytes.hpp"
#include "core/tensor/elements.hpp"

#include <cmath>
#include <functional>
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
[[nodiscard]] Backend parseBackend(std::string_view name);

/// The metadata of an image file. The tensor of an image file is HW or HWC, with its colours in RGB order.
struct ImageFileInfo {
    std::vector<Colour> palette;
    int exifOrientation = 1;
    bool autoOrientedByDecoders =
        false; ///< Pillow and OpenCV always apply this file's orientation, as they do for a TIFF.
    bool fromCamera = false;
    bool cmyk = false;
    bool whiteIsZero = false;
    bool hasAlpha = false;
    double white = 0; ///< The largest possible sample if the bit depth differs from the dtype's, and otherwise 0.
};

/// A stored integer stands for `(integer - zeroPoint) * scale`.
struct Quantization {
    /// There is either one scale and one zero point, or one of each for every position along `axis`.
    std::vector<double> scales;
    std::vector<double> zeroPoints;
    Index axis = 0;

    bool operator==(const Quantization&) const = default;
};

/// An immutable tensor with its metadata, as read from a file. The factories guarantee that every element lies inside
/// `bytes`.
struct Tensor {
    Bytes bytes;
    Index origin = 0; ///< The offset of the first element in `bytes`. It is 0 except in a slice or a flip.
    Encoding encoding;
    Shape shape;
    Shape strides; ///< In bytes.
    Backend backend = Backend::NumPy;
    std::optional<std::string> device;
    std::optional<ImageFileInfo> imageFile;
    std::optional<Quantization> quantization;
    /// If the tensor comes from a masked array, this is that array's dtype. The elements are stored as floats
    /// regardless: a masked element is a NaN with the sign bit set, and every other NaN has the sign bit clear.
    std::optional<DType> maskedDType;
    bool guessed = false; ///< The dtype and shape were guessed from a headerless dump.
    /// The tensor is a view of an array in a running program, so its strides do not show the memory order that a model
    /// receives.
    bool live = false;
    std::vector<std::string> notes; ///< Assumptions made while reading, which the user must see.

    [[nodiscard]] static Tensor strided(const Bytes& bytes, Encoding encoding, Shape shape, Shape strides);
    /// In C order.
    [[nodiscard]] static Tensor packed(const Bytes& bytes, Encoding encoding, const Shape& shape);
    /// In Fortran order.
    [[nodiscard]] static Tensor columnMajor(const Bytes& bytes, Encoding encoding, const Shape& shape);
    [[nodiscard]] static Tensor ofFloats(std::vector<float> values, const Shape& shape);

    [[nodiscard]] DType dtype() const { return encoding.dtype; }
    [[nodiscard]] int rank() const { return static_cast<int>(shape.size()); }
    [[nodiscard]] Index size() const;
    [[nodiscard]] const std::byte* first() const { return bytes.data() + origin; }
    [[nodiscard]] const std::byte* address(std::span<const Index> index) const;
    [[nodiscard]] double at(std::span<const Index> index) const { return readElement(encoding, address(index)); }
    /// The dtype in the user's program, which differs from `dtype()` for a masked array of integers.
    [[nodiscard]] DType ownDType() const { return maskedDType.value_or(dtype()); }
    [[nodiscard]] bool hasMask() const { return maskedDType.has_value(); }
    [[nodiscard]] bool isMasked(double value) const { return hasMask() && std::isnan(value) && std::signbit(value); }
    [[nodiscard]] bool isInCOrder() const;
    /// The same elements in C order, filling `bytes` exactly. They are copied only if they are not already in C order.
    [[nodiscard]] Tensor contiguous() const;
    /// A slice of `count` positions along the first axis, over the same memory.
    [[nodiscard]] Tensor rows(Index start, Index count) const;
    /// One position along the first axis, with that axis removed.
    [[nodiscard]] Tensor row(Index number) const;
    /// Every element in C order. This is meant for small tensors.
    [[nodiscard]] std::vector<double> values() const;
    /// A tensor of other elements, in C order, with this tensor's backend, device, notes and other metadata.
    [[nodiscard]] Tensor holding(const Bytes& elements, Encoding newEncoding, const Shape& newShape) const;
};

/// Rejects a negative size, too many axes and a product that overflows.
[[nodiscard]] Index elementCount(const Shape& shape);
[[nodiscard]] Index byteCount(DType dtype, const Shape& shape);
[[nodiscard]] Shape unravel(Index flat, const Shape& shape);
/// Calls `visit` with the index of the first element of each run along the last axis, in C order.
void forEachRow(const Shape& shape, const std::function<void(const Shape& index)>& visit);

} // namespace ti
