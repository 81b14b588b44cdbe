#pragma once

#include "core/base/control.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// Along one axis, with both images running from 0 to 1: the point `u` of B shows `scale * u + shift` of A.
struct AxisFit {
    double scale = 1;
    double shift = 0;
};

struct Registration {
    Orientation orientation; ///< Applied to A first.
    AxisFit across;
    AxisFit down;
    double agreement = 0; ///< The correlation of fine detail where they overlap.
};

/// Which turns a crop that is off centre is looked for under. Each costs about 10 ms on unrelated images.
enum class Turns : std::uint8_t { Any, MirrorOnly };

/// Finds B in A, at any scale, position, flip or quarter turn, whatever their channel order and scaling.
/// Nothing for unrelated images.
[[nodiscard]] std::optional<Registration> registerImages(const ImageView& a, const ImageView& b, Turns turns,
                                                         const Control& control);

} // namespace ti
