#include "core/meaning/arrange.hpp"

namespace ti {
namespace {

Tensor reshaped(const Tensor& tensor, const Shape& shape) {
    return Tensor::packed(tensor.contiguous().bytes, tensor.encoding, shape);
}

/// The tensor rearranged as CHW or NCHW.
Tensor channelsFirst(const Axes& axes, const Tensor& tensor) {
    Tensor moved = tensor;
    moved.shape.clear();
    moved.strides.clear();
    const auto append = [&](int axis) {
        moved.shape.push_back(axis < 0 ? 1 : tensor.shape[axis]);
        moved.strides.push_back(axis < 0 ? 0 : tensor.strides[axis]);
    };
    for (int axis = 0; axis < axes.rank(); ++axis)
        if (axes.countsItems(axis))
            append(axis);
    for (const int axis : {axes.channel(), axes.row(), axes.column()})
        append(axis);
    if (moved.rank() <= 4)
        return moved;
    Shape shape(moved.shape.end() - 3, moved.shape.end());
    shape.insert(shape.begin(), moved.size() / std::max<Index>(elementCount(shape), 1));
    return reshaped(moved, shape);
}

InterpretedTensor declaredAs(Layout layout, const Tensor& tensor) {
    InterpretedTensor result = InterpretedTensor::of(tensor, {.layout = layout});
    result.meaning.axes.basis = Basis::Declared;
    return result;
}

} // namespace

InterpretedTensor arrangedBy(const Axes& declared, const Tensor& tensor) {
    if (declared.layout() != Layout::None)
        return declaredAs(declared.layout(), tensor);
    if (!declared.hasImages())
        return declaredAs(Layout::None, reshaped(tensor, {tensor.size()}));
    const Tensor images = channelsFirst(declared, tensor);
    return declaredAs(layoutOf(MemoryOrder::Planar, images.rank() == 4), images);
}

} // namespace ti
