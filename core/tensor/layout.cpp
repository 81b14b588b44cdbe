#include "core/tensor/layout.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace ti {
namespace {

constexpr std::array<std::string_view, 6> kLayoutNames{"none", "HW", "HWC", "CHW", "NHWC", "NCHW"};
constexpr std::array<std::string_view, 3> kOrderNames{"unknown", "rgb", "bgr"};

} // namespace

std::string_view nameOf(Layout layout) {
    return kLayoutNames[static_cast<std::size_t>(layout)];
}

std::string_view nameOf(ChannelOrder order) {
    return kOrderNames[static_cast<std::size_t>(order)];
}

Layout parseLayout(std::string_view name) {
    for (std::size_t at = 0; at < kLayoutNames.size(); ++at)
        if (lowered(kLayoutNames[at]) == lowered(trimmed(name)))
            return static_cast<Layout>(at);
    reject("unknown layout '{}'; use HW, HWC, CHW, NHWC or NCHW", printable(name));
}

ChannelOrder parseOrder(std::string_view name) {
    for (const ChannelOrder order : {ChannelOrder::Rgb, ChannelOrder::Bgr})
        if (nameOf(order) == lowered(trimmed(name)))
            return order;
    reject("unknown channel order '{}'; use rgb or bgr", printable(name));
}

std::vector<Layout> layoutsOfRank(int rank) {
    switch (rank) {
    case 2: return {Layout::HW};
    case 3: return {Layout::CHW, Layout::HWC};
    case 4: return {Layout::NCHW, Layout::NHWC};
    default: return {Layout::None};
    }
}

AxisRoles rolesOf(const Shape& shape, Layout layout) {
    const int rank = static_cast<int>(shape.size());
    const bool guess = layout == Layout::None && rank >= 3;
    if (isChannelsLast(layout) || (guess && isChannelLike(shape[rank - 1])))
        return {rank - 1, rank - 3, rank - 2, rank - 3};
    if (isChannelsFirst(layout) || (guess && isChannelLike(shape[rank - 3])))
        return {rank - 3, rank - 2, rank - 1, rank - 3};
    return {-1, std::max(rank - 2, -1), rank - 1, std::max(rank - 2, 0)};
}

Shape indexOf(const Position& position, const Shape& shape, Layout layout) {
    const AxisRoles roles = rolesOf(shape, layout);
    Shape index = unravel(position.item, {shape.begin(), shape.begin() + roles.leading});
    index.resize(shape.size());
    for (const auto& [axis, value] : {std::pair{roles.channel, position.channel}, std::pair{roles.row, position.row},
                                      std::pair{roles.column, position.column}})
        if (axis >= 0)
            index[axis] = value;
    return index;
}

Position positionOf(const Shape& index, const Shape& shape, Layout layout) {
    const AxisRoles roles = rolesOf(shape, layout);
    const auto along = [&](int axis) { return axis >= 0 ? index[axis] : 0; };
    Index item = 0;
    for (int axis = 0; axis < roles.leading; ++axis)
        item = item * shape[axis] + index[axis];
    return {item, along(roles.channel), along(roles.row), along(roles.column)};
}

} // namespace ti
