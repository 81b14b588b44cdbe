#pragma once

#include "ui/state/commands.hpp"
#include "ui/widgets/images/canvas.hpp"

namespace ti::ui {

/// Two canvases zoom and pan together, and each marks the place that is pointed at in the other.
inline void linkCanvases(Canvas* one, Canvas* other) {
    for (const auto& [leader, follower] : {std::pair{one, other}, {other, one}}) {
        QObject::connect(leader, &Canvas::viewportChanged, follower,
                         [=] { follower->setViewport(leader->viewport()); });
        QObject::connect(leader, &Canvas::hovered, follower, [=](QPointF place) {
            follower->setGhost(QRectF(0, 0, 1, 1).contains(place) ? std::optional(place) : std::nullopt);
        });
    }
}

/// `on` gives a command its handler.
inline void connectZoom(Canvas* canvas, const std::function<void(Command, const std::function<void()>&)>& on) {
    on(Command::ZoomIn, [canvas] { canvas->zoomBy(2); });
    on(Command::ZoomOut, [canvas] { canvas->zoomBy(0.5); });
    on(Command::ZoomFit, [canvas] { canvas->zoomToFit(); });
    on(Command::ZoomActual, [canvas] { canvas->zoomToActualSize(); });
}

} // namespace ti::ui
