#include "core/compare/recovered/framing.hpp"

namespace ti {
namespace {

using Placing = Framing::Placing;
using Sizing = Framing::Sizing;

bool isCentred(const Rect& part, const Rect& whole, bool rounded) {
    const auto startOf = [&](Index spare) { return rounded ? std::lrint(static_cast<double>(spare) / 2) : spare / 2; };
    return part.left == startOf(whole.width - part.width) && part.top == startOf(whole.height - part.height);
}

Placing placingOf(const Rect& part, const Rect& whole) {
    if (part == whole)
        return Placing::None;
    if (isCentred(part, whole, false))
        return Placing::Centre;
    if (isCentred(part, whole, true))
        return Placing::RoundedCentre;
    return part.left == 0 && part.top == 0 ? Placing::Start : Placing::Fixed;
}

/// Whether `resized` is `source` times `scale`, rounded down or to the nearest.
bool isScaledBy(const Framing& framing, double scale, bool down) {
    // The side that set the scale comes out whole, give or take the last bit.
    constexpr double kLastBit = 1e-9;
    const auto scaled = [&](Index size) {
        const double exact = static_cast<double>(size) * scale;
        return down ? static_cast<Index>(exact + kLastBit) : std::lrint(exact);
    };
    return framing.resized.width == scaled(framing.source.width) &&
           framing.resized.height == scaled(framing.source.height);
}

/// Takes the rule if one way of rounding bears it out, and the one that its users mostly take if both do.
bool trySizing(Framing& framing, Sizing sizing, double scale, bool mostlyDown) {
    for (const bool down : {mostlyDown, !mostlyDown}) {
        if (isScaledBy(framing, scale, down)) {
            framing.sizing = sizing;
            framing.roundsDown = down;
            return true;
        }
    }
    return false;
}

void chooseSizing(Framing& framing, const op::Resize& resize) {
    const auto ratio = [](Index to, Index from) { return static_cast<double>(to) / static_cast<double>(from); };
    const Rect& source = framing.source;
    framing.sizing = resize.across.factor > 0 ? Sizing::Factor : Sizing::Fixed;
    if (framing.sizing == Sizing::Factor)
        return;
    if (framing.inFrame != Placing::None && framing.ofCrop == Placing::None &&
        trySizing(framing, Sizing::Fit,
                  std::min(ratio(framing.frame.width, source.width), ratio(framing.frame.height, source.height)),
                  false))
        return;
    // With no crop to follow, sizes in the image's very proportions were more likely written out.
    const bool sameProportions = framing.resized.width * source.height == framing.resized.height * source.width;
    // torchvision rounds down, and those who use OpenCV mostly to the nearest.
    if (framing.ofCrop != Placing::None || !sameProportions)
        trySizing(framing, Sizing::ShortSide, ratio(framing.side(), std::min(source.width, source.height)),
                  isPillows(resize.filter));
}

} // namespace

Framing Framing::of(const Geometry& geometry, const Rect& image) {
    const op::Resize resize = geometry.exact.value_or(op::Resize::copying(image));
    const AxisPlan& across = resize.across;
    const AxisPlan& down = resize.down;
    Framing framing{.source = {across.sourceStart, down.sourceStart, across.sourceLength, down.sourceLength},
                    .resized = {0, 0, across.resized, down.resized},
                    .crop = {across.cropStart, down.cropStart, across.length, down.length},
                    .frame = geometry.frame,
                    .place = geometry.shared};
    if (!resize.resizes()) { // Then there is only one crop.
        framing.crop.left += framing.source.left;
        framing.crop.top += framing.source.top;
        framing.source = framing.resized = image;
    }
    framing.ofSource = placingOf(framing.source, image);
    // Only the largest square is a crop that every image has.
    const Index shortSide = std::min(image.width, image.height);
    if (framing.ofSource != Placing::None && (framing.source.width != shortSide || framing.source.height != shortSide))
        framing.ofSource = Placing::Fixed;
    framing.ofCrop = placingOf(framing.crop, framing.resized);
    framing.centreEitherWay = framing.ofCrop == Placing::Centre && isCentred(framing.crop, framing.resized, true);
    if (geometry.isPadded())
        framing.inFrame = placingOf(framing.place, framing.frame);
    if (resize.resizes())
        chooseSizing(framing, resize);
    return framing;
}

} // namespace ti
