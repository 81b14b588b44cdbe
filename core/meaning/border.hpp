#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// A border of constant colour around an image, such as letterbox padding.
struct Border {
    Rect content;
    std::vector<double> fill; ///< One value for each channel.
};

/// A border counts only if it ends in a sharp, straight edge, since a plain background is part of the image.
[[nodiscard]] std::optional<Border> findBorder(const ImageView& item);
/// The item's bounds without any border.
[[nodiscard]] Rect contentOf(const ImageView& item);

} // namespace ti
