#include "core/compare/chain/geometry.hpp"

#include "core/compare/chain/reorientation.hpp"
#include "core/ops/axes/slice.hpp"
#include "core/ops/images/pad.hpp"
#include "core/ops/images/warp.hpp"

namespace ti {
namespace {

bool stillApplies(const Chain& chain) {
    using enum CauseId;
    const bool moves = chain.causes.contains(Resize) || chain.causes.contains(Crop) || chain.causes.contains(Padding);
    // The geometry was fitted after transposing A and correcting B's row length, so it is invalid without those.
    const bool otherSizes = (chain.drops(Orientation) && orientationOf(chain).transposed) || chain.drops(RowLength);
    return chain.isWhole() || (moves && !otherSizes);
}

/// The geometry as it would be without the causes that the chain has dropped.
Geometry withoutDroppedCauses(Geometry geometry, const Chain& chain) {
    const Rect frame = geometry.frame;
    const auto stepOf = [](Index from, Index to) { return static_cast<double>(from) / static_cast<double>(to); };
    if (chain.drops(CauseId::Resize) && geometry.exact)
        geometry.exact->filter = geometry.exact->filter == Filter::CvNearest ? Filter::PilBilinear : Filter::CvNearest;
    if (chain.drops(CauseId::Padding)) {
        geometry.across.step *= stepOf(geometry.shared.width, frame.width);
        geometry.down.step *= stepOf(geometry.shared.height, frame.height);
        geometry.shared = frame;
        geometry.removePadding();
        geometry.exact.reset();
    }
    if (chain.drops(CauseId::Crop)) {
        geometry.shared = geometry.isPadded() ? geometry.shared : frame;
        geometry.across = {0, stepOf(geometry.source.width, geometry.shared.width)};
        geometry.down = {0, stepOf(geometry.source.height, geometry.shared.height)};
        geometry.exact.reset();
    }
    return geometry;
}

/// The first source pixel that is shown along one axis, and the number of pixels shown.
std::pair<Index, Index> rangeShown(AxisWarp warp, Index sourceStart, Index length) {
    const Index first = std::llround(warp.start);
    return {sourceStart + first, std::llround(warp.start + warp.step * static_cast<double>(length)) - first};
}

std::pair<Index, Index> rangeShown(const AxisPlan& plan) {
    const double step = static_cast<double>(plan.sourceLength) / static_cast<double>(plan.resized);
    return rangeShown({step * static_cast<double>(plan.cropStart), step}, plan.sourceStart, plan.length);
}

} // namespace

Rect Geometry::shownPartOfA() const {
    const auto [left, width] = exact ? rangeShown(exact->across) : rangeShown(across, source.left, shared.width);
    const auto [top, height] = exact ? rangeShown(exact->down) : rangeShown(down, source.top, shared.height);
    return {left, top, width, height};
}

bool Geometry::showsMoreThanA() const {
    // The fit may miss each edge by a pixel or two.
    constexpr Index kSlack = 4;
    const Rect shown = shownPartOfA();
    return !isPadded() && shared != frame && shown.width >= source.width - kSlack &&
           shown.height >= source.height - kSlack;
}

void Geometry::addTo(Alignment& alignment, const Chain& chain) const {
    if (!stillApplies(chain))
        return;
    const Geometry kept = withoutDroppedCauses(*this, chain);
    const Rect& place = kept.shared;
    if (kept.exact)
        alignment.ofA.add(*kept.exact);
    else
        alignment.ofA.add(op::Warp{
            .source = source, .across = kept.across, .down = kept.down, .width = place.width, .height = place.height});
    if (!kept.isPadded()) {
        alignment.ofB.add(op::Slice{-2, place.top, place.bottom()}).add(op::Slice{-1, place.left, place.right()});
        alignment.regionOfB = place;
    } else {
        alignment.framing.add(
            op::Pad{.canvas = frame, .left = place.left, .top = place.top, .fill = kept.fill, .mode = kept.padMode});
    }
}

} // namespace ti
