#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

struct Point {
    double x = 0;
    double y = 0;
};

/// An affine map from the coordinates of one image to those of another. The corner of the first pixel is at 0, 0.
struct Motion {
    double xx = 1; ///< What the new x takes of the old x.
    double xy = 0;
    double x0 = 0;
    double yx = 0;
    double yy = 1;
    double y0 = 0;

    [[nodiscard]] static Motion shift(double right, double down) { return {1, 0, right, 0, 1, down}; }
    [[nodiscard]] static Motion scaling(double across, double down) { return {across, 0, 0, 0, down, 0}; }
    /// Takes the whole of one image to the whole of another.
    [[nodiscard]] static Motion resizing(Sides from, Sides to, Orientation orientation = {});

    [[nodiscard]] Point operator()(Point point) const {
        return {xx * point.x + xy * point.y + x0, yx * point.x + yy * point.y + y0};
    }
    /// The smallest upright box around the moved box.
    [[nodiscard]] Corners around(const Corners& box) const;
    [[nodiscard]] Motion then(const Motion& next) const;
    /// By how much it multiplies areas. That is negative if it mirrors.
    [[nodiscard]] double determinant() const { return xx * yy - xy * yx; }
    /// Whether it takes upright boxes to upright boxes, as flips and quarter turns do too.
    [[nodiscard]] bool keepsAxes() const;
};

/// What one step did to the geometry of an image.
struct Move {
    Index from = 0;
    Index to = 0;
    Sides before;
    Sides after;
    Motion motion;

    /// Whether any point of the image ends up at other coordinates.
    [[nodiscard]] bool moves() const;
    /// Whether the whole image fills the whole result, as it does after a resize or a change of its values.
    [[nodiscard]] bool keepsFraming() const;
    /// "flipped", "cropped" and so on.
    [[nodiscard]] std::string_view verb() const;
};

} // namespace ti
