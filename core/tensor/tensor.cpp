#include "core/tensor/tensor.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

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

} // namespace

std::string_view nameOf(Backend backend) {
    constexpr std::array<std::string_view, 3> kNames{"numpy", "torch", "jax"};
    return kNames[static_cast<std::size_t>(backend)];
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

double Tensor::at(std::span<const Index> index) const {
    Index offset = 0;
    for (std::size_t axis = 0; axis < index.size(); ++axis)
        offset += index[axis] * strides[axis];
    return readElement(encoding, bytes.data() + offset);
}

Tensor Tensor::contiguous() const {
    Tensor copy = *this;
    copy.strides = packedStrides(dtype(), shape);
    if (copy.strides == strides || size() == 0)
        return copy;
    const Buffer buffer(byteCount(dtype(), shape));
    const Index width = sizeOf(dtype());
    Shape index(shape.size());
    Index offset = 0;
    for (Index written = 0; written < buffer.size(); written += width) {
        std::memcpy(buffer.data() + written, bytes.data() + offset, width);
        for (int axis = rank() - 1; axis >= 0; --axis) {
            offset += strides[axis];
            if (++index[axis] < shape[axis])
                break;
            offset -= strides[axis] * shape[axis];
            index[axis] = 0;
        }
    }
    copy.bytes = buffer.bytes();
    return copy;
}

} // namespace ti
