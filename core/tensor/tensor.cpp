#include "core/tensor/tensor.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/names.hpp"
#include "core/base/number_text.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace ti {
namespace {

Shape packedStrides(DType dtype, const Shape& shape) {
    Shape strides(shape.size());
    Index stride = sizeOf(dtype);
    for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
        strides[axis] = stride;
        stride = checkedProduct(stride, std::max<Index>(shape[axis], 1));
    }
    return strides;
}

template <Index Width>
void copyElements(const std::byte* first, Index stride, Index count, std::uint8_t* out) {
    for (Index at = 0; at < count; ++at)
        std::memcpy(out + at * Width, first + at * stride, Width);
}

/// With the element size known at compile time, each copy is one instruction instead of a call.
void copyRun(const std::byte* first, Index stride, Index width, Index count, std::uint8_t* out) {
    switch (width) {
    case 1: return copyElements<1>(first, stride, count, out);
    case 2: return copyElements<2>(first, stride, count, out);
    case 4: return copyElements<4>(first, stride, count, out);
    default: return copyElements<8>(first, stride, count, out);
    }
}

constexpr std::array<std::string_view, 3> kBackendNames{"numpy", "torch", "jax"};

} // namespace

std::string_view nameOf(Backend backend) {
    return kBackendNames[static_cast<std::size_t>(backend)];
}

Backend parseBackend(std::string_view name) {
    return parseName<Backend>("backend", kBackendNames, name);
}

Index elementCount(const Shape& shape) {
    if (std::ssize(shape) > limits::kRank)
        reject("{} axes, over the limit of {}", shape.size(), limits::kRank);
    Index product = 1;
    for (const Index size : shape)
        product = checkedProduct(product, size == 0 ? 1 : size);
    return std::ranges::count(shape, 0) > 0 ? 0 : product;
}

Index byteCount(DType dtype, const Shape& shape) {
    return checkedProduct(elementCount(shape), sizeOf(dtype));
}

Shape unravel(Index flat, const Shape& shape) {
    Shape index(shape.size());
    for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
        index[axis] = flat % shape[axis];
        flat /= shape[axis];
    }
    return index;
}

void forEachRow(const Shape& shape, const std::function<void(const Shape& index)>& visit) {
    const Index rows = shape.empty() ? 1 : elementCount(shape) / std::max<Index>(shape.back(), 1);
    Shape index(shape.size());
    for (Index row = 0; row < rows; ++row) {
        visit(index);
        for (Index axis = std::ssize(shape) - 2; axis >= 0 && ++index[axis] == shape[axis]; --axis)
            index[axis] = 0;
    }
}

Tensor Tensor::strided(const Bytes& bytes, Encoding encoding, Shape shape, Shape strides) {
    if (shape.size() != strides.size())
        reject("{} sizes but {} strides", shape.size(), strides.size());
    const Index logicalBytes = byteCount(encoding.dtype, shape);
    Index extent = logicalBytes == 0 ? 0 : sizeOf(encoding.dtype);
    for (std::size_t axis = 0; axis < shape.size() && logicalBytes > 0; ++axis)
        extent = checkedSum(extent, checkedProduct(shape[axis] - 1, strides[axis]));
    if (extent > bytes.size())
        reject("cut short: {} {} needs {} bytes of data, found {}", nameOf(encoding.dtype), shapeText(shape), extent,
               bytes.size());
    // Strides of 0 let a few bytes stand for any number of elements.
    if (logicalBytes > std::max(extent, limits::kDecodedBytes))
        reject("a view of {} bytes expands to {}, over the limit of {}", extent, logicalBytes, limits::kDecodedBytes);
    Tensor tensor;
    tensor.bytes = bytes.slice(0, extent);
    tensor.encoding = {encoding.dtype, encoding.swapped && sizeOf(encoding.dtype) > 1};
    tensor.shape = std::move(shape);
    tensor.strides = std::move(strides);
    return tensor;
}

Tensor Tensor::packed(const Bytes& bytes, Encoding encoding, const Shape& shape) {
    return strided(bytes, encoding, shape, packedStrides(encoding.dtype, shape));
}

Tensor Tensor::columnMajor(const Bytes& bytes, Encoding encoding, const Shape& shape) {
    Shape strides = packedStrides(encoding.dtype, {shape.rbegin(), shape.rend()});
    std::ranges::reverse(strides);
    return strided(bytes, encoding, shape, strides);
}

Tensor Tensor::ofFloats(std::vector<float> values, const Shape& shape) {
    return packed(Bytes::owning(std::move(values)), {DType::Float32}, shape);
}

Index Tensor::size() const {
    return elementCount(shape);
}

const std::byte* Tensor::address(std::span<const Index> index) const {
    Index offset = 0;
    for (std::size_t axis = 0; axis < index.size(); ++axis)
        offset += index[axis] * strides[axis];
    return first() + offset;
}

bool Tensor::isInCOrder() const {
    Index stride = sizeOf(dtype());
    for (int axis = rank() - 1; axis >= 0; stride *= shape[axis--])
        if (shape[axis] > 1 && strides[axis] != stride)
            return false;
    return true;
}

Tensor Tensor::contiguous() const {
    if (size() == 0)
        return holding(bytes, encoding, shape);
    if (isInCOrder())
        return holding(bytes.from(origin), encoding, shape);
    const Buffer buffer(byteCount(dtype(), shape));
    const Index width = sizeOf(dtype());
    std::uint8_t* out = buffer.data();
    forEachRow(shape, [&](const Shape& index) {
        copyRun(address(index), strides.back(), width, shape.back(), out);
        out += width * shape.back();
    });
    return holding(buffer.bytes(), encoding, shape);
}

Tensor Tensor::rows(Index start, Index count) const {
    Tensor part = *this;
    part.shape[0] = count;
    part.origin += part.size() > 0 ? start * strides[0] : 0;
    return part;
}

Tensor Tensor::row(Index number) const {
    Tensor part = rows(number, 1);
    part.shape.erase(part.shape.begin());
    part.strides.erase(part.strides.begin());
    return part;
}

std::vector<double> Tensor::values() const {
    std::vector<double> all(size());
    if (!all.empty()) {
        const Tensor packed = contiguous();
        readElements(encoding, packed.first(), sizeOf(dtype()), all);
    }
    return all;
}

Tensor Tensor::holding(const Bytes& elements, Encoding newEncoding, const Shape& newShape) const {
    Tensor result = packed(elements, newEncoding, newShape);
    result.backend = backend;
    result.device = device;
    result.imageFile = imageFile;
    if (hasMask())
        result.maskedDType = newEncoding.dtype == dtype() ? ownDType() : newEncoding.dtype;
    result.guessed = guessed;
    result.notes = notes;
    return result;
}

} // namespace ti
