#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// The channel, row and column of an item's element number `flat`, if its memory is in this order.
[[nodiscard]] inline Position positionInMemory(const ImageView& item, Index flat, MemoryOrder order) {
    const bool planar = order == MemoryOrder::Planar;
    const Index pixel = planar ? flat % item.pixels() : flat / item.channels();
    return {0, planar ? flat / item.pixels() : flat % item.channels(), pixel / item.width(), pixel % item.width()};
}

} // namespace ti
