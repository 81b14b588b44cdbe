#pragma once

#include "core/ops/values/rescale.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// One item of each side, element for element: channel `c` of `b` should be `affine[c]` of channel `channels[c]` of
/// `a`.
struct Aligned {
    ImageView a;
    ImageView b;
    std::vector<Index> channels;
    std::vector<Affine> affine;
    Rect regionOfB;

    /// Two images that should simply be equal.
    [[nodiscard]] static Aligned asTheyAre(const ImageView& a, const ImageView& b) {
        return {.a = a,
                .b = b,
                .channels = countingUp(b.channels()),
                .affine = std::vector<Affine>(b.channels()),
                .regionOfB = b.bounds()};
    }
};

} // namespace ti
