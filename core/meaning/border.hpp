#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// A constant frame around an image.
struct Border {
    Rect content;
    std::vector<double> fill; ///< One value for each channel.
};

/// Only a frame that ends in a sharp, straight edge counts, since a plain background is content.
[[nodiscard]] std::optional<Border> findBorder(const ImageView& item);
/// The item's bounds, less any border.
[[nodiscard]] Rect contentOf(const ImageView& item);

} // namespace ti
