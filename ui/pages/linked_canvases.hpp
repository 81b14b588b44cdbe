#pragma once

#include "ui/state/commands.hpp"
#include "ui/widgets/images/canvas.hpp"

namespace ti::ui {

/// Makes two canvases zoom and pan together, and each mark the position of the cursor in the other.
inline void linkCanvases(Canvas* one, Canvas* other) {
    for (const auto& [leader, follower] : {std::pair{one, other}, {other, one}}) {
        QObject::connect(leader, &Canvas::viewportChanged, follower,
                         [=] { follower->setViewport(leader->viewport()); });
        QObject::connect(leader, &Canvas::hovered, follower, [=](QPointF place) {
            follower->setLinkedCursor(QRectF(0, 0, 1, 1).contains(place) ? std::optional(place) : std::nullopt);
        });
    }
}

/// Connects the zoom commands to a canvas. `on` is the caller's way to connect a command to a handler.
inline void connectZoom(Canvas* canvas, const std::function<void(Command, const std::function<void()>&)>& on) {
    on(Command::ZoomIn, [canvas] { canvas->zoomBy(2); });
    on(Command::ZoomOut, [canvas] { canvas->zoomBy(0.5); });
    on(Command::ZoomFit, [canvas] { canvas->zoomToFit(); });
    on(Command::ZoomActual, [canvas] { canvas->zoomToActualSize(); });
}

} // namespace ti::ui
