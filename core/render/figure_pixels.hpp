#pragma once

#include "core/render/layers.hpp"

namespace ti {

/// Draws figures into an output `width` pixels wide and `scale` times the image's size. The font has only ASCII.
void drawFigures(const std::vector<Figure>& figures, double scale, std::span<Colour> pixels, Index width);

} // namespace ti
