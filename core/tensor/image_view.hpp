#pragma once

#include "core/tensor/axes.hpp"

#include <array>

namespace ti {

struct Axis {
    Index size = 1;
    Index stride = 0; ///< In bytes.
};

struct Rect {
    Index left = 0;
    Index top = 0;
    Index width = 0;
    Index height = 0;

    [[nodiscard]] Index right() const { return left + width; }
    [[nodiscard]] Index bottom() const { return top + height; }
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] bool contains(Index x, Index y) const { return x >= left && x < right() && y >= top && y < bottom(); }
    [[nodiscard]] Rect intersected(const Rect& other) const;
    [[nodiscard]] Rect united(const Rect& other) const;
    bool operator==(const Rect&) const = default;
};

/// A strided view of a tensor as images. Cropping, flipping or reinterpreting the view only changes sizes and strides,
/// and copies nothing.
struct ImageView {
    Bytes owner;
    const std::byte* origin = nullptr;
    Encoding encoding;
    std::vector<Axis> leading; ///< The item axes, such as batch and time. Empty for a single image.
    Axis channel;
    Axis row;
    Axis column;
    /// Set for a list of images, which lie in separate memory and may differ in size. The sizes above then describe
    /// only one of the images, so code that reads or changes the view must go item by item.
    std::shared_ptr<const std::vector<ImageView>> members;

    [[nodiscard]] Index items() const;
    [[nodiscard]] Index channels() const { return channel.size; }
    [[nodiscard]] Index height() const { return row.size; }
    [[nodiscard]] Index width() const { return column.size; }
    [[nodiscard]] Index pixels() const { return row.size * column.size; }
    [[nodiscard]] Index itemSize() const { return pixels() * channel.size; }
    [[nodiscard]] Rect bounds() const { return {0, 0, width(), height()}; }
    [[nodiscard]] bool sameItemSize(const ImageView& other) const {
        return channels() == other.channels() && bounds() == other.bounds();
    }

    [[nodiscard]] ImageView item(Index number) const;

    /// `address`, `at` and `readRow` refer to the first item.
    [[nodiscard]] const std::byte* address(Index c, Index y, Index x) const {
        return origin + c * channel.stride + y * row.stride + x * column.stride;
    }
    [[nodiscard]] double at(Index c, Index y, Index x) const { return readElement(encoding, address(c, y, x)); }
    template <class Out>
    void readRow(Index c, Index y, Index x, Out&& out) const {
        readElements(encoding, address(c, y, x), column.stride, std::span(std::forward<Out>(out)));
    }

    /// Whether each item is contiguous in memory, in the given order.
    [[nodiscard]] bool isPacked(MemoryOrder order) const;
};

[[nodiscard]] ImageView viewOf(const Tensor& tensor, const Axes& axes);
[[nodiscard]] ImageView viewOf(const Tensor& tensor, Layout layout);
/// A view whose items are these images. The view itself has the sizes of `representative`.
[[nodiscard]] ImageView viewOfList(ImageView representative, std::vector<ImageView> images);
/// The first item as a CHW tensor over the same memory.
[[nodiscard]] Tensor tensorOf(const ImageView& item);
/// A view of one image whose values are floats in CHW order.
[[nodiscard]] ImageView viewOfPlanes(std::vector<float> planes, Index channels, Index height, Index width);

[[nodiscard]] ImageView cropped(ImageView view, const Rect& region);
[[nodiscard]] ImageView withChannels(ImageView view, Index first, Index count);
/// Subsamples the view, keeping every `step`th row and column.
[[nodiscard]] ImageView thinned(ImageView view, Index step);

/// One of the eight flips and 90-degree rotations. The transpose is applied first, then the mirroring.
struct Orientation {
    bool transposed = false;
    bool mirrorColumns = false;
    bool mirrorRows = false;

    [[nodiscard]] static std::array<Orientation, 8> all();
    /// The transform that makes an image with this EXIF orientation upright.
    [[nodiscard]] static Orientation ofExif(int tag);
    [[nodiscard]] Orientation inverse() const;
    [[nodiscard]] bool isIdentity() const { return *this == Orientation{}; }
    [[nodiscard]] std::string_view description() const;
    bool operator==(const Orientation&) const = default;
};

[[nodiscard]] ImageView oriented(ImageView view, Orientation orientation);

/// The first item, contiguous in the given order. The data is copied only if it is not already in that order.
[[nodiscard]] ImageView packedAs(const ImageView& item, MemoryOrder order);
/// Reinterprets each item's memory in the opposite order to that of `axes`: planar as interleaved, or the reverse. The
/// shape stays the same.
[[nodiscard]] Tensor withOtherMemoryOrder(const Tensor& tensor, const Axes& axes);

} // namespace ti
