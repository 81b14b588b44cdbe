#include "core/tensor/image_view.hpp"

#include <algorithm>
#include <cstring>

namespace ti {
namespace {

ImageView withPackedStrides(ImageView view, MemoryOrder order) {
    const Index width = sizeOf(view.encoding.dtype);
    const bool planar = order == MemoryOrder::Planar;
    view.channel.stride = planar ? view.pixels() * width : width;
    view.column.stride = planar ? width : view.channels() * width;
    view.row.stride = view.width() * view.column.stride;
    return view;
}

void mirror(ImageView& view, Axis& axis) {
    view.origin += (axis.size - 1) * axis.stride;
    axis.stride = -axis.stride;
}

} // namespace

Rect Rect::intersected(const Rect& other) const {
    const Index x = std::max(left, other.left);
    const Index y = std::max(top, other.top);
    return {x, y, std::max<Index>(std::min(right(), other.right()) - x, 0),
            std::max<Index>(std::min(bottom(), other.bottom()) - y, 0)};
}

Rect Rect::united(const Rect& other) const {
    const Index x = std::min(left, other.left);
    const Index y = std::min(top, other.top);
    return {x, y, std::max(right(), other.right()) - x, std::max(bottom(), other.bottom()) - y};
}

Index ImageView::items() const {
    Index count = 1;
    for (const Axis& axis : leading)
        count *= axis.size;
    return count;
}

ImageView ImageView::item(Index number) const {
    if (members)
        return (*members)[number];
    ImageView image{owner, origin, encoding, {}, channel, row, column};
    for (auto axis = leading.rbegin(); axis != leading.rend() && number > 0; ++axis) {
        image.origin += number % axis->size * axis->stride;
        number /= axis->size;
    }
    return image;
}

bool ImageView::isPacked(MemoryOrder order) const {
    Index expected = sizeOf(encoding.dtype);
    const bool planar = order == MemoryOrder::Planar;
    const auto innermostFirst = planar ? std::array{column, row, channel} : std::array{channel, column, row};
    for (const Axis& axis : innermostFirst) {
        if (axis.size > 1 && axis.stride != expected)
            return false;
        expected *= axis.size;
    }
    return true;
}

ImageView viewOf(const Tensor& tensor, const Axes& axes) {
    const auto axisAt = [&](int axis) { return axis < 0 ? Axis{} : Axis{tensor.shape[axis], tensor.strides[axis]}; };
    ImageView view{.owner = tensor.bytes,
                   .origin = tensor.first(),
                   .encoding = tensor.encoding,
                   .channel = axisAt(axes.channel()),
                   .row = axisAt(axes.row()),
                   .column = axisAt(axes.column())};
    for (int axis = 0; axis < axes.rank(); ++axis)
        if (axes.countsItems(axis))
            view.leading.push_back(axisAt(axis));
    return view;
}

ImageView viewOf(const Tensor& tensor, Layout layout) {
    return viewOf(tensor, Axes::of(layout, tensor.shape));
}

ImageView viewOfList(ImageView representative, std::vector<ImageView> images) {
    representative.leading = {{std::ssize(images), 0}};
    representative.members = std::make_shared<const std::vector<ImageView>>(std::move(images));
    return representative;
}

Tensor tensorOf(const ImageView& item) {
    return {.bytes = item.owner,
            .origin = item.origin - item.owner.data(),
            .encoding = item.encoding,
            .shape = {item.channels(), item.height(), item.width()},
            .strides = {item.channel.stride, item.row.stride, item.column.stride}};
}

ImageView viewOfPlanes(std::vector<float> planes, Index channels, Index height, Index width) {
    return viewOf(Tensor::ofFloats(std::move(planes), {channels, height, width}), Layout::CHW);
}

ImageView cropped(ImageView view, const Rect& region) {
    view.origin = view.address(0, region.top, region.left);
    view.row.size = region.height;
    view.column.size = region.width;
    return view;
}

ImageView withChannels(ImageView view, Index first, Index count) {
    view.origin = view.address(first, 0, 0);
    view.channel.size = count;
    return view;
}

ImageView thinned(ImageView view, Index step) {
    for (Axis* axis : {&view.row, &view.column})
        *axis = {ceilDiv(axis->size, step), axis->stride * step};
    return view;
}

std::array<Orientation, 8> Orientation::all() {
    // These are in the order of the EXIF orientations 1 to 8.
    return {{{false, false, false},
             {false, true, false},
             {false, true, true},
             {false, false, true},
             {true, false, false},
             {true, true, false},
             {true, true, true},
             {true, false, true}}};
}

Orientation Orientation::ofExif(int tag) {
    return tag >= 1 && tag <= 8 ? all()[tag - 1] : Orientation{};
}

Orientation Orientation::inverse() const {
    return transposed ? Orientation{true, mirrorRows, mirrorColumns} : *this;
}

std::string_view Orientation::description() const {
    constexpr std::array<std::string_view, 8> kWords{"upright",
                                                     "flipped left to right",
                                                     "rotated by 180 degrees",
                                                     "flipped upside down",
                                                     "transposed",
                                                     "rotated 90 degrees clockwise",
                                                     "transposed on the other diagonal",
                                                     "rotated 90 degrees anticlockwise"};
    const auto orientations = all();
    return kWords[std::ranges::find(orientations, *this) - orientations.begin()];
}

ImageView oriented(ImageView view, Orientation orientation) {
    if (orientation.transposed)
        std::swap(view.row, view.column);
    if (orientation.mirrorColumns)
        mirror(view, view.column);
    if (orientation.mirrorRows)
        mirror(view, view.row);
    return view;
}

ImageView packedAs(const ImageView& item, MemoryOrder order) {
    ImageView packed = withPackedStrides(item.item(0), order);
    if (item.isPacked(order))
        return packed;
    const Index width = sizeOf(item.encoding.dtype);
    const Buffer buffer(item.itemSize() * width);
    packed.owner = buffer.bytes();
    packed.origin = packed.owner.data();
    for (Index y = 0; y < item.height(); ++y)
        for (Index c = 0; c < item.channels(); ++c)
            for (Index x = 0; x < item.width(); ++x)
                std::memcpy(buffer.data() + (packed.address(c, y, x) - packed.origin), item.address(c, y, x), width);
    return packed;
}

Tensor withOtherMemoryOrder(const Tensor& tensor, const Axes& axes) {
    if (axes.channel() < 0)
        return tensor;
    Tensor result = tensor.contiguous();
    const ImageView view = withPackedStrides(viewOf(result, axes), opposite(axes.order()));
    result.strides[axes.channel()] = view.channel.stride;
    result.strides[axes.row()] = view.row.stride;
    result.strides[axes.column()] = view.column.stride;
    return result;
}

} // namespace ti
