#include "core/diagnose/correction.hpp"

#include <cmath>

namespace ti {
namespace {

template <class Convert>
ImageView mapped(const ImageView& item, Convert convert) {
    std::vector<float> planes(item.itemSize());
    for (Index c = 0; c < item.channels(); ++c) {
        for (Index y = 0; y < item.height(); ++y) {
            const auto row = std::span(planes).subspan((c * item.height() + y) * item.width(), item.width());
            item.readRow(c, y, 0, row);
            for (float& value : row)
                value = static_cast<float>(convert(c, value));
        }
    }
    return viewOfPlanes(std::move(planes), item.channels(), item.height(), item.width());
}

ImageView rewrapped(const ImageView& item, MemoryOrder order, Index rowLength) {
    ImageView view = packedAs(item, order);
    const Index perPixel = order == MemoryOrder::Interleaved ? item.channels() : 1;
    const Index elements = item.pixels() * perPixel;
    view.row = {elements / rowLength, rowLength * sizeOf(item.encoding.dtype)};
    // Rows that do not fill the memory evenly were padded, and then the declared width is the true one.
    const bool even = elements % rowLength == 0 && rowLength % perPixel == 0;
    view.column.size = even ? rowLength / perPixel : std::min(item.width(), rowLength / perPixel);
    return view;
}

} // namespace

bool Correction::sameAs(const Correction& other) const {
    const bool sameValues = values && other.values ? values->stored == other.values->stored : !values && !other.values;
    return sameValues && repair == other.repair && order == other.order && rowLength == other.rowLength &&
           scaledAfterDisorder == other.scaledAfterDisorder && wrapShift == other.wrapShift;
}

double Correction::level(Index c, double value) const {
    const double plain = values ? values->stored.level(c, value) : value;
    return wraps() && c < 3 ? std::fmod(std::nearbyint(plain) + wrapShift[c], kWhite + 1) : plain;
}

ImageView repaired(const ImageView& item, const Correction& correction) {
    ImageView view = item;
    if (correction.repair == Correction::Repair::None)
        return view;
    if (correction.repair == Correction::Repair::SwapBytes) {
        view.encoding.swapped = !view.encoding.swapped;
        return view;
    }
    const Scaling scaling = correction.values && correction.scaledAfterDisorder ? correction.values->stored : Scaling{};
    if (!scaling.isUniform())
        view = mapped(view, [&](Index c, double value) { return scaling.level(c, value); });
    view = correction.repair == Correction::Repair::Unscramble
               ? unscrambled(view, correction.order)
               : rewrapped(view, correction.order, correction.rowLength);
    return scaling.isUniform() ? view : mapped(view, [&](Index c, double level) { return scaling.value(c, level); });
}

} // namespace ti
