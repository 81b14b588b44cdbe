#pragma once

#include <QPointF>

namespace ti::ui {

/// Relative to the scene and its fitted size, so that images of different sizes can share one.
struct Viewport {
    QPointF centre{0.5, 0.5};
    double zoom = 1;
};

} // namespace ti::ui
