#pragma once

#include "core/inspector/results.hpp"
#include "core/render/contact_sheet.hpp"

#include <QPointF>
#include <QString>

namespace ti::ui {

/// An image of any size for a canvas to draw. Only the elements on screen are ever requested.
struct Scene {
    struct Mark {
        enum class Look : std::uint8_t {
            Fault,  ///< An outline in the colour of faults.
            Region, ///< A white outline, with the label in its corner.
            Tag,    ///< Only the label, in the corner.
            Title,  ///< Only the label, below.
        };

        Rect rect;
        Look look = Look::Region;
        QString label;
    };

    Rect bounds;
    /// This runs on a worker thread. If it throws, the canvas keeps its last frame.
    std::function<void(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride)> draw;
    /// Returns the values to print on one element at high zoom, one per line.
    std::function<QString(Index x, Index y)> numbers;
    std::vector<Mark> marks;
    std::vector<Figure> figures;
    bool translucent = false; ///< Drawn over a checkerboard.
};

/// Returns whether a position, in fractions of a scene's width and height, lies on the scene.
[[nodiscard]] inline bool isInsideScene(QPointF place) {
    return place.x() >= 0 && place.x() < 1 && place.y() >= 0 && place.y() < 1;
}

/// Places images of the same size side by side.
[[nodiscard]] std::shared_ptr<const ContactSheet> sheetOf(std::vector<Layers> images);
/// Drawing the scene fails if one of the source files changes.
[[nodiscard]] Scene sceneOf(const std::shared_ptr<const ContactSheet>& sheet, const Sources& sources);
/// Shows A, stretched to B's size, in the left `share` of the width, and B in the rest.
[[nodiscard]] Scene wiped(const Scene& a, const Scene& b, double share);

} // namespace ti::ui
