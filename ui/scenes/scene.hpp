#pragma once

#include "core/inspector/results.hpp"
#include "core/render/contact_sheet.hpp"

#include <QString>

namespace ti::ui {

/// Something to draw, of any size: only the elements on screen are ever asked for.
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
    /// Runs on a worker. Throwing keeps the last frame.
    std::function<void(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride)> draw;
    /// The numbers to write on one element, a line each.
    std::function<QString(Index x, Index y)> numbers;
    std::vector<Mark> marks;
    std::vector<Figure> figures;
    bool translucent = false; ///< Drawn over a checkerboard.
};

/// Images of one size, side by side.
[[nodiscard]] std::shared_ptr<const ContactSheet> sheetOf(std::vector<Layers> images);
/// Its frames fail if one of the sources changes.
[[nodiscard]] Scene sceneOf(const std::shared_ptr<const ContactSheet>& sheet, const Sources& sources);
/// A left of the split, stretched to B's size, and B right of it. `share` is A's.
[[nodiscard]] Scene wiped(const Scene& a, const Scene& b, double share);

} // namespace ti::ui
