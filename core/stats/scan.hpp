#pragma once

#include "core/platform/parallel.hpp"
#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// More than four channels are feature maps rather than colours. They are pooled wherever keeping them apart would need
/// storage for each one.
constexpr Index kMostColourChannels = 4;

/// Statistics over every element of a view.
struct Statistics {
    Moments all;
    std::vector<Moments> channels;
    /// `perItem` entries for each item: one per colour channel, or a single one for all feature maps. Read them with
    /// `item`.
    std::vector<Moments> byItem;
    Index perItem = 1;

    [[nodiscard]] Index itemsKept() const { return std::ssize(byItem) / perItem; }
    [[nodiscard]] std::span<const Moments> item(Index number) const {
        return std::span(byItem).subspan(number * perItem, perItem);
    }
};

/// Computes the statistics in one pass, on all cores.
[[nodiscard]] Statistics scan(const ImageView& view, const Control& control = {});

} // namespace ti
