#include "core/compare/recovered/framing.hpp"

namespace ti {
namespace {

op::Anchor anchorOf(const Rect& part, const Rect& whole) {
    const Index marginX = whole.width - part.width;
    const Index marginY = whole.height - part.height;
    const auto roundedHalf = [](Index margin) { return std::lrint(static_cast<double>(margin) / 2); };
    const bool isFloored = part.left == marginX / 2 && part.top == marginY / 2;
    const bool isRounded = part.left == roundedHalf(marginX) && part.top == roundedHalf(marginY);
    if (isFloored)
        return isRounded ? op::Anchor::AnyCentre : op::Anchor::FlooredCentre;
    return isRounded ? op::Anchor::RoundedCentre : op::Anchor::Fixed;
}

/// Before the resize, the size of a crop depends on the image's. The only rule tried for it is the largest square, in
/// the centre or at the top left.
op::Crop cropBeforeResize(const Rect& region, const Rect& image) {
    const Index side = std::min(image.width, image.height);
    const op::Anchor anchor = anchorOf(region, image);
    const bool isLargestSquare = region.width == side && region.height == side;
    const bool isAtTopLeft = region.left == 0 && region.top == 0;
    if (isLargestSquare && (anchor != op::Anchor::Fixed || isAtTopLeft))
        return {anchor, region, true};
    return {op::Anchor::Fixed, region};
}

/// Whether `source` times `scale` was rounded down to give `resized`, or to the nearest. Empty if neither gives it,
/// and `usuallyDown` if both do.
std::optional<bool> wasRoundedDown(const Rect& source, double scale, const Rect& resized, bool usuallyDown) {
    // The side that set the scale should come out whole, but may be a rounding error short.
    constexpr double kRoundingError = 1e-9;
    for (const bool down : {usuallyDown, !usuallyDown}) {
        const auto scaled = [&](Index size) {
            const double exact = static_cast<double>(size) * scale;
            return down ? static_cast<Index>(exact + kRoundingError) : std::lrint(exact);
        };
        if (resized.width == scaled(source.width) && resized.height == scaled(source.height))
            return down;
    }
    return std::nullopt;
}

/// `framing` holds the crop and the padding that follow the resize.
op::ResizeTo resizeRuleOf(const op::Resize& resize, const Framing& framing) {
    using Rule = op::ResizeTo::Rule;
    const auto ratio = [](Index to, Index from) { return static_cast<double>(to) / static_cast<double>(from); };
    const Rect source{0, 0, resize.across.sourceLength, resize.down.sourceLength};
    const Rect resized{0, 0, resize.across.resized, resize.down.resized};
    const Index shortSide = std::min(resized.width, resized.height);
    if (resize.across.factor > 0)
        return {Rule::Cover, resize.across.length, resize.down.length, shortSide};
    if (framing.pad && !framing.cropAfter) {
        const op::PadTo& pad = *framing.pad;
        const double scale = std::min(ratio(pad.width, source.width), ratio(pad.height, source.height));
        if (const std::optional<bool> down = wasRoundedDown(source, scale, resized, false))
            return {.rule = Rule::Fit, .width = pad.width, .height = pad.height, .roundsDown = *down};
    }
    // If the aspect ratio is exactly the image's and no crop follows, the size was more likely given as two numbers.
    const bool keepsAspectExactly = resized.width * source.height == resized.height * source.width;
    if (framing.cropAfter || !keepsAspectExactly) {
        const double scale = ratio(shortSide, std::min(source.width, source.height));
        // torchvision rounds down, and code that uses OpenCV mostly rounds to the nearest.
        if (const std::optional<bool> down = wasRoundedDown(source, scale, resized, isPillows(resize.filter)))
            return {.rule = Rule::ShortSide, .shortSide = shortSide, .roundsDown = *down};
    }
    return {Rule::Exact, resized.width, resized.height};
}

} // namespace

Framing Framing::of(const Geometry& geometry, const Rect& image) {
    const op::Resize resize = geometry.exact.value_or(op::Resize::copying(image));
    const AxisPlan& across = resize.across;
    const AxisPlan& down = resize.down;
    Rect source{across.sourceStart, down.sourceStart, across.sourceLength, down.sourceLength};
    Rect resized{0, 0, across.resized, down.resized};
    Rect crop{across.cropStart, down.cropStart, across.length, down.length};
    if (!resize.resizes()) { // The two crops are then one.
        crop.left += source.left;
        crop.top += source.top;
        source = resized = image;
    }

    Framing framing;
    if (source != image)
        framing.cropBefore = cropBeforeResize(source, image);
    if (crop != resized)
        framing.cropAfter = op::Crop{anchorOf(crop, resized), crop};
    if (geometry.isPadded() && geometry.shared != geometry.frame)
        framing.pad = op::PadTo{.width = geometry.frame.width,
                                .height = geometry.frame.height,
                                .anchor = anchorOf(geometry.shared, geometry.frame),
                                .left = geometry.shared.left,
                                .top = geometry.shared.top,
                                .mode = geometry.padMode};
    if (resize.resizes()) {
        framing.resize = resizeRuleOf(resize, framing);
        framing.resize->filter = resize.filter;
    }
    return framing;
}

} // namespace ti
