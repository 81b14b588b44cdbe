#pragma once

#include "core/ops/values/rescale.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// One item each of A and B, aligned element for element: channel `c` of `b` should equal `affine[c]` applied to
/// channel `channels[c]` of `a`.
struct Aligned {
    ImageView a;
    ImageView b;
    std::vector<Index> channels;
    std::vector<Affine> affine;
    Rect regionOfB;

    /// Pairs two images that should be equal without any transformation.
    [[nodiscard]] static Aligned asTheyAre(const ImageView& a, const ImageView& b) {
        return {.a = a,
                .b = b,
                .channels = countingUp(b.channels()),
                .affine = std::vector<Affine>(b.channels()),
                .regionOfB = b.bounds()};
    }
};

} // namespace ti
