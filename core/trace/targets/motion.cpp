#include "core/trace/targets/motion.hpp"

#include <cmath>

namespace ti {
namespace {

std::array<Point, 4> cornersOf(const Corners& box) {
    return {{{box.left, box.top}, {box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}}};
}

bool areAlike(const Move& move, const Motion& other) {
    const double slack = 0.5 + 0.005 * std::max(move.after.width, move.after.height);
    return std::ranges::all_of(cornersOf({0, 0, move.before.width, move.before.height}), [&](Point corner) {
        return std::hypot(move.motion(corner).x - other(corner).x, move.motion(corner).y - other(corner).y) <= slack;
    });
}

} // namespace

Motion Motion::resizing(Sides from, Sides to, Orientation orientation) {
    Motion motion = scaling(1 / from.width, 1 / from.height);
    if (orientation.transposed)
        motion = motion.then({0, 1, 0, 1, 0, 0});
    if (orientation.mirrorColumns)
        motion = motion.then({-1, 0, 1, 0, 1, 0});
    if (orientation.mirrorRows)
        motion = motion.then({1, 0, 0, 0, -1, 1});
    return motion.then(scaling(to.width, to.height));
}

Corners Motion::around(const Corners& box) const {
    const Point first = (*this)({box.left, box.top});
    Corners bounds{first.x, first.y, first.x, first.y};
    for (const Point corner : cornersOf(box)) {
        const Point moved = (*this)(corner);
        bounds = {std::min(bounds.left, moved.x), std::min(bounds.top, moved.y), std::max(bounds.right, moved.x),
                  std::max(bounds.bottom, moved.y)};
    }
    return bounds;
}

Motion Motion::then(const Motion& next) const {
    const Point origin = next({x0, y0});
    return {next.xx * xx + next.xy * yx, next.xx * xy + next.xy * yy, origin.x,
            next.yx * xx + next.yy * yx, next.yx * xy + next.yy * yy, origin.y};
}

bool Motion::keepsAxes() const {
    constexpr double kUnderADegree = 0.015;
    const double straight = std::abs(xx) + std::abs(yy);
    const double crossed = std::abs(xy) + std::abs(yx);
    return std::min(straight, crossed) < kUnderADegree * std::max(straight, crossed);
}

bool Move::moves() const {
    return !areAlike(*this, Motion{});
}

bool Move::keepsFraming() const {
    return areAlike(*this, Motion::resizing(before, after));
}

std::string_view Move::verb() const {
    if (keepsFraming())
        return "resized";
    if (!motion.keepsAxes())
        return "rotated or warped";
    if (motion.determinant() < 0)
        return std::abs(motion.xy) > std::abs(motion.xx) ? "transposed" : "flipped";
    if (motion.xx <= std::abs(motion.xy))
        return "rotated";
    const Corners placed = motion.around({0, 0, before.width, before.height});
    const double slack = 1 + 0.01 * std::max(after.width, after.height);
    if (std::max({placed.left, placed.top, after.width - placed.right, after.height - placed.bottom}) < slack)
        return "cropped";
    return placed.leaves(after) ? "shifted" : "padded or pasted";
}

} // namespace ti
