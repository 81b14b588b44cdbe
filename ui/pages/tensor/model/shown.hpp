#pragma once

#include "core/report/kind_words.hpp"
#include "ui/pages/tensor/model/lineup.hpp"
#include "ui/scenes/scene.hpp"
#include "ui/state/document.hpp"

#include <QPointF>

namespace ti::ui {

/// One document under one view, ready to be drawn. It never changes, so what is said of an image always fits it.
struct Shown {
    Document::Content content;
    ViewState view;
    Sources sources;
    std::vector<Layers> images;           ///< Of the current item: one, or what the model sees and then the fixed one.
    std::shared_ptr<const Lineup> lineup; ///< Of the grid, or else of the items.
    std::vector<double> values;           ///< For the table, in C order.
    std::optional<SummaryTable> summary;
    std::vector<LegendEntry> legend;

    /// May copy an item to repair it, so it belongs on a worker. `earlier` is used again if it still fits.
    [[nodiscard]] static Shown of(const Document::Content& content, const ViewState& view, const Sources& sources,
                                  const std::shared_ptr<const Lineup>& earlier);

    [[nodiscard]] const Inspection& inspection() const { return *content.inspection; }
    [[nodiscard]] const Rendition& image() const { return images.back().image; }
    [[nodiscard]] bool isBeforeAndAfter() const { return images.size() == 2; }
    /// Where the current item or channel is in the lineup.
    [[nodiscard]] Index currentPlace() const;
    /// The image of a tile. It too belongs on a worker.
    [[nodiscard]] Layers layersAt(Index place) const;
    [[nodiscard]] bool hasSameTilesAs(const Shown& other) const;

    [[nodiscard]] Scene scene() const;
    /// Everything that is in view or can be scrolled to, for saving.
    [[nodiscard]] std::shared_ptr<const ContactSheet> sheet() const;
    /// Every correction applied, so that the image never hides a bug.
    [[nodiscard]] QString caption() const;
    /// The values that are drawn as black and as white; nothing for ids, or where each tile has its own.
    [[nodiscard]] std::optional<DisplayRange> range() const;
    /// The stored elements under a part of the scene. Nothing on a repaired image, where they lie all over.
    [[nodiscard]] std::optional<Rect> storedRegionOf(const Rect& dragged) const;
    /// The index and the values at a place of the scene, from 0 to 1 each way. Empty beside the image.
    [[nodiscard]] QString readoutAt(QPointF place) const;
};

[[nodiscard]] Tiles tilesOf(const std::shared_ptr<const Shown>& shown);

} // namespace ti::ui
