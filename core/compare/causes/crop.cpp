#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/geometry.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr std::string_view kHowToCrop =
    "Resize(short side) and CenterCrop keep the aspect ratio; a plain resize squashes.";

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

bool isCentredIn(const Rect& outer, const Rect& inner, Index slack) {
    return std::abs((inner.left - outer.left) - (outer.right() - inner.right())) <= slack &&
           std::abs((inner.top - outer.top) - (outer.bottom() - inner.bottom())) <= slack;
}

bool cropsTheCentre(const Geometry& geometry) {
    const Rect shown = geometry.shownPartOfA();
    // An odd margin puts one more pixel of B on one side, and a resize also rounds the ends of the region.
    const Index slack = shown.width == geometry.shared.width ? 1 : ceilDiv(shown.width, geometry.shared.width) + 1;
    return isCentredIn(geometry.source, shown, slack);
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

CauseDescription describeCropOfA(const Geometry& geometry) {
    // The fitted edges are good to two pixels, and the fitted scales to a hundredth.
    constexpr Index kSameMargin = 3;
    constexpr double kSameScale = 0.03;
    const Rect& shared = geometry.shared;
    const bool isCentred = isCentredIn(geometry.frame, shared, kSameMargin);
    const bool squeezes = std::abs(geometry.across.step / geometry.down.step - 1) > kSameScale;
    const std::string_view crop = isCentred ? "a centre crop" : "a crop";
    const std::string_view ofB = squeezes ? "squeezes the whole photo" : "shows more of the photo";
    return {
        .phrase = fmt::format("not cropped as A is (A is {}, and B {})", crop, ofB),
        .title = fmt::format("A is {}; B {}", crop, ofB),
        .message = fmt::format("A shows only B's x {} to {}, y {} to {}.", shared.left, shared.right(), shared.top,
                               shared.bottom()),
        .fix = Action::advice(fmt::format("Take {} in B's pipeline too, as A's does.", crop), std::string(kHowToCrop))};
}

CauseDescription describeCrop(const Comparison& comparison) {
    const Geometry& geometry = *comparison.chain.find<Geometry>();
    if (geometry.showsMoreThanA())
        return describeCropOfA(geometry);
    const auto [phrase, title] = wordsForCrop(geometry);
    return {.phrase = phrase,
            .title = title,
            .message = messageFor(geometry),
            .fix = Action::advice("Take the same region as A in B's pipeline.", std::string(kHowToCrop))};
}

} // namespace

const CauseMethods causes::kCrop{describeCrop};

} // namespace ti
