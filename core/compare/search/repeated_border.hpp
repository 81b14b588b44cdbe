#pragma once

#include "core/ops/images/pad.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// Padding that reflects the image, replicates its edge, or is constant apart from noise.
struct RepeatedBorder {
    Rect content;
    op::PadMode mode;
    std::vector<double> fill; ///< The fill value of each channel, for constant padding.
};

/// Detects such padding. Upscaling an image also repeats its edge, so the result still has to be verified.
[[nodiscard]] std::optional<RepeatedBorder> findRepeatedBorder(const ImageView& item);
/// Detects the padding mode around a content region that is already known.
[[nodiscard]] std::optional<RepeatedBorder> repeatedBorderAround(const ImageView& item, const Rect& content);

} // namespace ti
