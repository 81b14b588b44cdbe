#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/pages/tensor/value_table.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/item_sliders.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/images/colour_bar.hpp"
#include "ui/widgets/images/legend.hpp"
#include "ui/widgets/images/tile_view.hpp"

#include <QStackedLayout>

namespace ti::ui {

/// The middle of the tensor page: one image with its filmstrip, a grid or a table, and the caption.
class ImagePane : public QWidget {
    Q_OBJECT
public:
    ImagePane(Context context, TensorModel& model);

    /// Returns the zoom as a percentage, or an empty string unless a single image is shown.
    [[nodiscard]] QString zoomText() const;

signals:
    void zoomChanged();

private:
    void connectCanvas();
    void connectTiles(TileView* view, bool clickOpens);
    void connectZoom();
    void showMenu(QPoint onScreen);
    void copyValue();
    void refresh();
    void presentImage(const ViewSnapshot& snapshot);
    /// Restores the document's own zoom, and clears the hidden views so that they do not keep the previous tensor in
    /// memory.
    void switchDocument(const Document* document);
    void fail(const QString& cause);

    Context m_context;
    TensorModel& m_model;
    std::shared_ptr<const ViewSnapshot> m_snapshot;
    QStackedLayout* m_stack = new QStackedLayout;
    Canvas* m_canvas = new Canvas;
    TileView* m_grid = new TileView(TileView::Flow::Grid, tr("Grid"));
    TileView* m_filmstrip = new TileView(TileView::Flow::Strip, tr("Filmstrip"));
    ValueTable* m_table = nullptr;
    ItemSliders* m_sliders = new ItemSliders;
    Label* m_caption = new Label({}, TextStyle::Body, TextColour::Quiet);
    ColourBar* m_colourBar = new ColourBar;
    Legend* m_legend = new Legend;
    QString m_lastReadout;
    Index m_requestsSeen = 0;
    /// Whether the view is zoomed in on a finding, and so should zoom out when its highlight is cleared.
    bool m_isZoomedToFinding = false;
    const Document* m_viewed = nullptr;
    std::map<const Document*, Viewport> m_viewports;
};

} // namespace ti::ui
