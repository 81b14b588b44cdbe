#pragma once

#include "core/base/control.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// The fit along one axis, in coordinates from 0 to 1: the point `u` of B shows the point `scale * u + shift` of A.
struct AxisFit {
    double scale = 1;
    double shift = 0;
};

struct Registration {
    Orientation orientation; ///< Applied to A first.
    AxisFit across;
    AxisFit down;
    double score = 0; ///< The correlation of the images' fine detail where they overlap.
};

/// The orientations in which an off-centre crop is searched for. Each costs about 10 ms on unrelated images.
enum class OrientationSearch : std::uint8_t { Any, MirrorOnly };

/// Finds B in A, at any scale, position, flip or quarter turn, whatever their channel order and scaling.
/// Returns nothing for unrelated images.
[[nodiscard]] std::optional<Registration> registerImages(const ImageView& a, const ImageView& b,
                                                         OrientationSearch orientations, const Control& control);

} // namespace ti
