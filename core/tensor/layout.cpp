#include "core/tensor/layout.hpp"

#include "core/base/error.hpp"
#include "core/base/names.hpp"
#include "core/base/printable.hpp"

#include <array>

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

std::string_view titleOf(ChannelOrder order) {
    return order == ChannelOrder::Bgr ? "BGR" : "RGB";
}

Layout parseLayout(std::string_view name) {
    if (const auto found = findName(kLayoutNames, name))
        return static_cast<Layout>(*found);
    reject("unknown layout '{}'; use HW, HWC, CHW, NHWC or NCHW", printable(name));
}

ChannelOrder parseOrder(std::string_view name) {
    const auto order = static_cast<ChannelOrder>(findName(kOrderNames, name).value_or(0));
    if (order != ChannelOrder::Unknown)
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

Layout layoutOf(MemoryOrder order, bool batched) {
    if (order == MemoryOrder::Planar)
        return batched ? Layout::NCHW : Layout::CHW;
    return batched ? Layout::NHWC : Layout::HWC;
}

} // namespace ti
