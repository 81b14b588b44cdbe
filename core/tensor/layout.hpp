#pragma once

#include "core/base/index.hpp"

#include <string_view>

namespace ti {

/// Names for the most common `Axes`, as reports and users write them.
enum class Layout : std::uint8_t { None, HW, HWC, CHW, NHWC, NCHW };
enum class MemoryOrder : std::uint8_t { Planar, Interleaved };
enum class ChannelOrder : std::uint8_t { Unknown, Rgb, Bgr };

[[nodiscard]] std::string_view nameOf(Layout layout);
[[nodiscard]] std::string_view nameOf(ChannelOrder order);
/// "RGB" or "BGR", for use in a sentence.
[[nodiscard]] std::string_view titleOf(ChannelOrder order);
[[nodiscard]] Layout parseLayout(std::string_view name);
[[nodiscard]] ChannelOrder parseOrder(std::string_view name);

/// The layouts that a tensor of this rank can have, with channels first before channels last.
[[nodiscard]] std::vector<Layout> layoutsOfRank(int rank);
/// The layout with a channel axis, and with or without a batch axis.
[[nodiscard]] Layout layoutOf(MemoryOrder order, bool batched);

[[nodiscard]] inline bool isChannelsLast(Layout layout) {
    return layout == Layout::HWC || layout == Layout::NHWC;
}
[[nodiscard]] inline bool isChannelsFirst(Layout layout) {
    return layout == Layout::CHW || layout == Layout::NCHW;
}
[[nodiscard]] inline bool isBatched(Layout layout) {
    return layout == Layout::NHWC || layout == Layout::NCHW;
}
[[nodiscard]] inline bool isChannelLike(Index size) {
    return size == 1 || size == 3 || size == 4;
}

[[nodiscard]] inline MemoryOrder opposite(MemoryOrder order) {
    return order == MemoryOrder::Planar ? MemoryOrder::Interleaved : MemoryOrder::Planar;
}

} // namespace ti
