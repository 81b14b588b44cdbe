#pragma once

#include "core/render/layers.hpp"

#include <QTransform>

class QPainter;

namespace ti::ui {

/// Draws boxes and keypoints with lines of the same width at any zoom. `place` takes the image's pixels to the
/// painter's. Labels are in the painter's font, and only on boxes wide enough for them.
void paintFigures(QPainter& painter, const std::vector<Figure>& figures, const QTransform& place, double lineWidth,
                  bool labelled);

} // namespace ti::ui
