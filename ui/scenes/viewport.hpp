#pragma once

#include <QPointF>

namespace ti::ui {

/// The pan and zoom of a canvas. Both are relative to the fitted scene, so images of different sizes can share them.
struct Viewport {
    QPointF centre{0.5, 0.5};
    double zoom = 1;
};

} // namespace ti::ui
