#include "core/ops/arrangements.hpp"

#include "core/ops/axes/flip.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/slice.hpp"
#include "core/ops/axes/swap_red_and_blue.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"

namespace ti {
namespace {

op::Reshape reshapingTo(const Form& form, MemoryOrder order, Index height, Index width) {
    if (form.axes.channel() < 0) {
        Shape shape(form.shape.begin(), form.shape.end() - 2);
        shape.insert(shape.end(), {height, width});
        return {shape};
    }
    const Index channels = form.sizeOf(AxisRole::Channel);
    Shape shape = order == MemoryOrder::Planar ? Shape{channels, height, width} : Shape{height, width, channels};
    if (form.rank() > 3)
        shape.insert(shape.begin(), form.shape.begin(), form.shape.end() - 3);
    if (form.rank() == 4) // So that it suits any number of the batch's items.
        shape[0] = -1;
    return {shape};
}

void changeOrder(Pipeline& pipeline, const Form& form, MemoryOrder from, MemoryOrder to) {
    if (from != to && form.axes.channel() >= 0)
        pipeline.add(op::toOrder(to, form.rank()));
}

} // namespace

Pipeline turning(const Axes& axes, Orientation orientation) {
    Pipeline pipeline;
    if (orientation.transposed && axes.row() >= 0) {
        Shape order = countingUp(axes.rank());
        std::swap(order[axes.row()], order[axes.column()]);
        pipeline.add(op::Transpose{order});
    }
    if (orientation.mirrorColumns)
        pipeline.add(op::Flip{axes.column()});
    if (orientation.mirrorRows)
        pipeline.add(op::Flip{axes.row()});
    return pipeline;
}

Op reorderingChannels(const Form& form, const Shape& order) {
    if (order == Shape{2, 1, 0})
        return op::SwapRedAndBlue{form.axes.channelFromEnd(), form.dtype};
    return op::Reorder{form.axes.channelFromEnd(), order};
}

Op swappingChannels(const Form& form) {
    return reorderingChannels(form, form.sizeOf(AxisRole::Channel) == 4 ? Shape{2, 1, 0, 3} : Shape{2, 1, 0});
}

Pipeline underRecipe(const Axes& axes, const Scaling& recipe, const Pipeline& moves) {
    if (recipe.isUniform())
        return moves;
    const int axis = axes.channelFromEnd();
    return Pipeline{op::Denormalize{recipe, axis}}.add(moves).add(op::Normalize{recipe, axis});
}

Pipeline unscrambling(const Form& form, MemoryOrder declared) {
    const MemoryOrder trueOrder = opposite(declared);
    Pipeline pipeline;
    changeOrder(pipeline, form, form.axes.order(), declared);
    pipeline.add(reshapingTo(form, trueOrder, form.sizeOf(AxisRole::Height), form.sizeOf(AxisRole::Width)));
    changeOrder(pipeline, form, trueOrder, form.axes.order());
    return pipeline;
}

Pipeline rewrapping(const Form& form, MemoryOrder order, Index rowLength) {
    const Index perPixel = order == MemoryOrder::Interleaved ? form.sizeOf(AxisRole::Channel) : 1;
    const Index declaredWidth = form.sizeOf(AxisRole::Width);
    const Index elements = form.sizeOf(AxisRole::Height) * declaredWidth * perPixel;
    const Index height = elements / rowLength;
    if (elements % rowLength == 0 && rowLength % perPixel == 0)
        return {reshapingTo(form, form.axes.order(), height, rowLength / perPixel)};

    // Rows that do not fill the memory evenly were padded, and then the declared width is the true one.
    const Index width = std::min(declaredWidth, rowLength / perPixel);
    Pipeline pipeline;
    changeOrder(pipeline, form, form.axes.order(), order);
    pipeline.add(op::Reshape{{-1, elements}});
    pipeline.add(op::Slice{-1, 0, height * rowLength});
    pipeline.add(op::Reshape{{-1, rowLength}});
    pipeline.add(op::Slice{-1, 0, width * perPixel});
    pipeline.add(reshapingTo(form, order, height, width));
    changeOrder(pipeline, form, order, form.axes.order());
    return pipeline;
}

} // namespace ti
