#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/geometry.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string messageFor(const Geometry& geometry) {
    const Rect& shared = geometry.shared;
    if (const auto& exact = geometry.exact;
        geometry.resizesExactly() && exact->across.cropStart + exact->down.cropStart > 0)
        return fmt::format("Cropped to {}x{} at x {}, y {} after resizing.", shared.width, shared.height,
                           exact->across.cropStart, exact->down.cropStart);
    const auto stretchOfA = [](AxisWarp warp, Index start, Index length) {
        return fmt::format("{} to {}", start + std::llround(warp.start),
                           start + std::llround(warp.start + warp.step * static_cast<double>(length)));
    };
    return fmt::format("B's {}x{} at x {}, y {} shows A's x {}, y {}.", shared.width, shared.height, shared.left,
                       shared.top, stretchOfA(geometry.across, geometry.source.left, shared.width),
                       stretchOfA(geometry.down, geometry.source.top, shared.height));
}

Account narrateCrop(const Comparison& comparison) {
    return {.phrase = "cropped to another region",
            .message = messageFor(*comparison.chain.find<Geometry>()),
            .fix = Action::advice("Take the same region as A in B's pipeline.",
                                  "Resize(short side) and CenterCrop keep the aspect ratio; a plain resize squashes.")};
}

} // namespace

const CauseMethods causes::kCrop{narrateCrop};

} // namespace ti
