#pragma once

#include "core/compare/chain/geometry.hpp"

namespace ti {

/// Finds B as a crop of A with unchanged values. It compares the green channel, which an RGB/BGR swap leaves in place.
/// Registration would miss a small or narrow crop, such as a face or a line of text.
[[nodiscard]] std::optional<Geometry> findExactCrop(const ImageView& a, const ImageView& b, const Control& control);

} // namespace ti
