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

/// What an image file says beyond its samples. Its layout is HW or HWC and its colours are in RGB order.
struct ImageFileInfo {
    std::vector<Colour> palette;
    int exifOrientation = 1;
    bool turnedByReaders = false; ///< Pillow and OpenCV always apply its orientation, as they do for a TIFF.
    bool fromCamera = false;
    bool cmyk = false;
    bool whiteIsZero = false;
    bool hasAlpha = false;
    double white = 0; ///< The largest sample, where the bit depth is not the dtype's; else 0.
};

/// A stored integer stands for `(integer - zeroPoint) * scale`.
struct Quantization {
    /// One of each, or one for each position along `axis`.
    std::vector<double> scales;
    std::vector<double> zeroPoints;
    Index axis = 0;

    bool operator==(const Quantization&) const = default;
};

/// Immutable facts from a file. The factories guarantee that every element lies inside `bytes`.
struct Tensor {
    Bytes bytes;
    Index origin = 0; ///< Where in `bytes` the first element is: past 0 only in a slice or a flip.
    Encoding encoding;
    Shape shape;
    Shape strides; ///< In bytes.
    Backend backend = Backend::NumPy;
    std::optional<std::string> device;
    std::optional<ImageFileInfo> imageFile;
    std::optional<Quantization> quantization;
    /// The dtype of the masked array that it comes from. Its elements are floats all the same: each masked one is a NaN
    /// with its sign set, and every other NaN has none.
    std::optional<DType> maskedDType;
    bool guessed = false; ///< Dtype and shape were worked out from a headerless dump.
    bool live = false;    ///< It is a view in a running program, whose strides say nothing of what a model is fed.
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
    [[nodiscard]] const std::byte* first() const { return bytes.data() + origin; }
    [[nodiscard]] const std::byte* address(std::span<const Index> index) const;
    [[nodiscard]] double at(std::span<const Index> index) const { return readElement(encoding, address(index)); }
    /// As the user's program has it.
    [[nodiscard]] DType ownDType() const { return maskedDType.value_or(dtype()); }
    [[nodiscard]] bool hasMask() const { return maskedDType.has_value(); }
    [[nodiscard]] bool isMasked(double value) const { return hasMask() && std::isnan(value) && std::signbit(value); }
    [[nodiscard]] bool isInCOrder() const;
    /// The same elements in C order, filling `bytes` exactly; a copy only if they are not so already.
    [[nodiscard]] Tensor contiguous() const;
    /// `count` positions along the first axis, over the same memory.
    [[nodiscard]] Tensor rows(Index start, Index count) const;
    /// One such position, without that axis.
    [[nodiscard]] Tensor row(Index number) const;
    /// Every element in C order, for a small tensor.
    [[nodiscard]] std::vector<double> values() const;
    /// The same backend, device and notes over other elements, in C order.
    [[nodiscard]] Tensor holding(const Bytes& elements, Encoding newEncoding, const Shape& newShape) const;
};

/// Rejects a negative size, too many axes and a product that overflows.
[[nodiscard]] Index elementCount(const Shape& shape);
[[nodiscard]] Index byteCount(DType dtype, const Shape& shape);
[[nodiscard]] Shape unravel(Index flat, const Shape& shape);
/// Calls `visit` with the index of the first element of each run along the last axis, in C order.
void forEachRow(const Shape& shape, const std::function<void(const Shape& index)>& visit);

} // namespace ti
