#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// Whether masks of 0 and 255, or of 0 and 1 after a division by 255, were stored as JPEG. That leaves their edges
/// sharp, with faint ripples beside them. A blur or a resize leaves an even ramp instead.
[[nodiscard]] bool hasJpegRinging(std::span<const ImageView> planes);

} // namespace ti
