#pragma once

#include "core/tensor/tensor.hpp"

namespace ti {

/// Encodes rows of colours as an 8-bit PNG, with an alpha channel only if some pixel needs it.
[[nodiscard]] std::string encodePng(std::span<const Colour> pixels, Index width, Index height);

} // namespace ti
