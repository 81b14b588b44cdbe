#pragma once

#include "core/render/layers.hpp"

namespace ti {

/// Draws figures into rows of `width` pixels, `scale` to each of the image's. The font has only ASCII.
void drawFigures(const std::vector<Figure>& figures, double scale, std::span<Colour> pixels, Index width);

} // namespace ti
