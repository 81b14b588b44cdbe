#pragma once

#include "core/report/kind_words.hpp"
#include "ui/pages/tensor/model/tile_order.hpp"
#include "ui/scenes/scene.hpp"
#include "ui/state/document.hpp"

#include <QPointF>

namespace ti::ui {

/// An immutable copy of a document's content and view state, ready to be drawn. Captions and readouts come from the
/// same snapshot as the image, so they always match it.
struct ViewSnapshot {
    Document::Content content;
    ViewState view;
    Sources sources;
    /// The current item: one image, or what the model sees followed by the fixed image.
    std::vector<Layers> images;
    std::shared_ptr<const TileOrder> tileOrder; ///< The order of the tiles in the grid or filmstrip.
    std::vector<double> values;                 ///< The values for the table, in row-major order.
    std::optional<SummaryTable> summary;
    std::vector<LegendEntry> legend;

    /// This may copy an item to repair it, so call it on a worker thread. `earlier` is reused if it is still valid.
    [[nodiscard]] static ViewSnapshot of(const Document::Content& content, const ViewState& view,
                                         const Sources& sources, const std::shared_ptr<const TileOrder>& earlier);

    [[nodiscard]] const Inspection& inspection() const { return *content.inspection; }
    [[nodiscard]] const Rendition& image() const { return images.back().image; }
    [[nodiscard]] bool isBeforeAndAfter() const { return images.size() == 2; }
    /// Returns the position of the current item or channel among the tiles.
    [[nodiscard]] Index currentPlace() const;
    /// Returns the image of a tile. Call it on a worker thread.
    [[nodiscard]] Layers layersAt(Index place) const;
    [[nodiscard]] bool hasSameTilesAs(const ViewSnapshot& other) const;

    [[nodiscard]] Scene scene() const;
    /// Returns the whole image or grid, including what is scrolled out of view, for saving.
    [[nodiscard]] std::shared_ptr<const ContactSheet> sheet() const;
    /// Lists every correction that was applied, so that the image never hides a bug.
    [[nodiscard]] QString caption() const;
    /// Returns the values drawn as black and white. There are none for class ids, or if each tile has its own range.
    [[nodiscard]] std::optional<DisplayRange> range() const;
    /// Maps a dragged rectangle to the stored tensor. This fails on a repaired image, whose pixels are stored
    /// elsewhere.
    [[nodiscard]] std::optional<Rect> storedRegionOf(const Rect& dragged) const;
    /// Describes the index and values at `place`, which runs from 0 to 1 over the scene. It is empty outside the image.
    [[nodiscard]] QString readoutAt(QPointF place) const;
};

[[nodiscard]] Tiles tilesOf(const std::shared_ptr<const ViewSnapshot>& snapshot);

} // namespace ti::ui
