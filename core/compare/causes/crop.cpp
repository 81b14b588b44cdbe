#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/geometry.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string messageFor(const Geometry& geometry) {
    const Rect& shared = geometry.shared;
    if (const auto& exact = geometry.exact;
        geometry.resizesExactly() && exact->across.cropStart + exact->down.cropStart > 0)
        return fmt::format("Cropped to {} by {} at x {}, y {} after resizing.", shared.width, shared.height,
                           exact->across.cropStart, exact->down.cropStart);
    const Rect shown = geometry.shownPartOfA();
    return fmt::format("B's {} by {} at x {}, y {} shows A's x {} to {}, y {} to {}.", shared.width, shared.height,
                       shared.left, shared.top, shown.left, shown.right(), shown.top, shown.bottom());
}

bool cropsTheCentre(const Geometry& geometry) {
    const Rect shown = geometry.shownPartOfA();
    const Rect& source = geometry.source;
    // An odd margin puts one more pixel of B on one side, and a resize also rounds the ends of the region.
    const Index slack = shown.width == geometry.shared.width ? 1 : ceilDiv(shown.width, geometry.shared.width) + 1;
    return std::abs((shown.left - source.left) - (source.right() - shown.right())) <= slack &&
           std::abs((shown.top - source.top) - (source.bottom() - shown.bottom())) <= slack;
}

/// The crop's size, in A's pixels if the crop came before the resize, and otherwise in B's.
std::string cropSizeText(const Geometry& geometry) {
    const auto& exact = geometry.exact;
    const bool beforeResize =
        exact && exact->across.length == exact->across.resized && exact->down.length == exact->down.resized;
    const Rect crop = beforeResize ? geometry.shownPartOfA() : geometry.shared;
    return fmt::format("{} by {}", crop.width, crop.height);
}

/// Returns the phrase and the title that describe the crop.
std::pair<std::string, std::string> wordsForCrop(const Geometry& geometry) {
    const std::string size = cropSizeText(geometry);
    if (!geometry.isPadded() && geometry.shared != geometry.frame)
        return {"shifted or framed differently", fmt::format("Shifted or reframed, {} in common", size)};
    if (cropsTheCentre(geometry))
        return {"centre-cropped to " + size, "Centre crop, " + size};
    return {"cropped off centre to " + size, "Off-centre crop, " + size};
}

CauseDescription describeCrop(const Comparison& comparison) {
    const Geometry& geometry = *comparison.chain.find<Geometry>();
    const auto [phrase, title] = wordsForCrop(geometry);
    return {.phrase = phrase,
            .title = title,
            .message = messageFor(geometry),
            .fix = Action::advice("Take the same region as A in B's pipeline.",
                                  "Resize(short side) and CenterCrop keep the aspect ratio; a plain resize squashes.")};
}

} // namespace

const CauseMethods causes::kCrop{describeCrop};

} // namespace ti
