#pragma once

#include "core/ops/pictures/pad.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// A frame that mirrors the picture inside it, or repeats its edge.
struct RepeatedBorder {
    Rect content;
    op::PadMode mode;
};

/// Looks for one whose content is `near`, to within a few pixels on each side.
[[nodiscard]] std::optional<RepeatedBorder> findRepeatedBorder(const ImageView& item, const Rect& near);

} // namespace ti
