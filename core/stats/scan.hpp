#pragma once

#include "core/base/parallel.hpp"
#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// Beyond four, channels are feature maps rather than colours, and are pooled wherever each would need its own room.
constexpr Index kMostColourChannels = 4;

/// Figures over every element.
struct Statistics {
    Moments all;
    std::vector<Moments> channels;
    /// For each item, one per colour channel or one for all feature maps. See `item`.
    std::vector<Moments> byItem;
    Index perItem = 1;

    [[nodiscard]] Index itemsKept() const { return std::ssize(byItem) / perItem; }
    [[nodiscard]] std::span<const Moments> item(Index number) const {
        return std::span(byItem).subspan(number * perItem, perItem);
    }
};

/// One pass on all cores.
[[nodiscard]] Statistics scan(const ImageView& view, const Control& control = {});

} // namespace ti
