#pragma once

#include "core/compare/chain/geometry.hpp"

namespace ti {

/// Where B is a smaller part of A, with the very same values in the channel that a swap leaves alone. Registration
/// misses a part that is small or narrow, as a face or a line of text is.
[[nodiscard]] std::optional<Geometry> findCutOut(const ImageView& a, const ImageView& b, const Control& control);

} // namespace ti
