#pragma once

#include "core/ops/images/pad.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// A frame that mirrors the image inside it, repeats its edge, or is constant but for noise.
struct RepeatedBorder {
    Rect content;
    op::PadMode mode;
    std::vector<double> fill; ///< For a constant.
};

/// Enlarging an image repeats its edge too, so this is only a proposal.
[[nodiscard]] std::optional<RepeatedBorder> findRepeatedBorder(const ImageView& item);
/// The same, where the content is known already.
[[nodiscard]] std::optional<RepeatedBorder> repeatedBorderAround(const ImageView& item, const Rect& content);

} // namespace ti
