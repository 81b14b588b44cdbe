#pragma once

#include "core/tensor/tensor.hpp"

#include <array>

namespace ti {

enum class Layout : std::uint8_t { None, HW, HWC, CHW, NHWC, NCHW };
enum class ChannelOrder : std::uint8_t { Unknown, Rgb, Bgr };

[[nodiscard]] std::string_view nameOf(Layout layout);
[[nodiscard]] std::string_view nameOf(ChannelOrder order);
[[nodiscard]] Layout parseLayout(std::string_view name);
[[nodiscard]] ChannelOrder parseOrder(std::string_view name);

/// The layouts that a tensor of this rank can have.
[[nodiscard]] std::vector<Layout> layoutsOfRank(int rank);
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

/// Which of a tensor's axes are the channels, rows and columns; -1 for none. The axes before them count items.
struct AxisRoles {
    int channel = -1;
    int row = -1;
    int column = -1;
    int leading = 0;
};

/// With `Layout::None`, the last axes hold the picture, with channels where their size suggests it.
[[nodiscard]] AxisRoles rolesOf(const Shape& shape, Layout layout);

/// A place in a tensor read as pictures.
struct Position {
    Index item = 0;
    Index channel = 0;
    Index row = 0;
    Index column = 0;
};

[[nodiscard]] Shape indexOf(const Position& position, const Shape& shape, Layout layout);
[[nodiscard]] Position positionOf(const Shape& index, const Shape& shape, Layout layout);

} // namespace ti
