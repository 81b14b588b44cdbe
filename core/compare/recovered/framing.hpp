#pragma once

#include "core/compare/chain/geometry.hpp"
#include "core/ops/images/preprocessing.hpp"

namespace ti {

/// The rules behind the sizes of one image's crops, resize and padding, as a person would have stated them. A rule is
/// only chosen if it gives exactly those sizes.
struct Framing {
    std::optional<op::Crop> cropBefore;
    std::optional<op::ResizeTo> resize;
    std::optional<op::Crop> cropAfter;
    std::optional<op::PadTo> pad; ///< Without its constant, which depends on the normalization.

    /// `image` is the bounds of the source image, after any flip or rotation.
    [[nodiscard]] static Framing of(const Geometry& geometry, const Rect& image);
};

} // namespace ti
