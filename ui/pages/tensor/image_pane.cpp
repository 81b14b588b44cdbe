#include "ui/pages/tensor/image_pane.hpp"

#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

ImagePane::ImagePane(Context context, TensorModel& model) : m_context(context), m_model(model) {

    m_filmstrip->setFixedHeight(11 * kUnit);
    m_filmstrip->setFocusPolicy(Qt::TabFocus);
    QHBoxLayout* foot = row({named("caption", m_caption), m_colourBar}, kMargin);
    foot->setStretch(0, 1);
    foot->setContentsMargins(kMargin, kUnit / 2, kMargin, kUnit / 2);
    QVBoxLayout* parts =
        column({named("classLegend", m_legend), named("filmstrip", m_filmstrip), named("sliders", m_sliders)}, 0);
    parts->insertLayout(0, m_stack, 1);
    parts->addLayout(foot);
    setLayout(parts);
    // These are added last. A stack shows its first widget, which would flash up as a window if it had no parent yet.
    m_stack->addWidget(named("canvas", m_canvas));
    m_stack->addWidget(named("grid", m_grid));
    connectCanvas();
    connectTiles(m_grid, true);
    connectTiles(m_filmstrip, false);
    connectZoom();
    connect(m_sliders, &ItemSliders::moved, this, [this](Index item) {
        m_model.change([&](ViewState& view) {
            view.item = item;
            view.highlight.reset();
        });
    });
    context.commands.on(Command::CopyValue, this, [this] { copyValue(); });
    connect(&model, &TensorModel::snapshotChanged, this, &ImagePane::refresh);
    connect(&model, &TensorModel::failed, this, &ImagePane::fail);
    refresh();
}

QString ImagePane::zoomText() const {
    return m_snapshot && m_stack->currentWidget() == m_canvas ? m_canvas->zoomText() : QString();
}

void ImagePane::connectCanvas() {
    connect(m_canvas, &Canvas::frameFailed, this, &ImagePane::fail);
    connect(m_canvas, &Canvas::scaleChanged, this, &ImagePane::zoomChanged);
    connect(m_canvas, &Canvas::menuRequested, this, &ImagePane::showMenu);
    connect(m_canvas, &Canvas::hovered, this, [this](QPointF place) {
        const QString readout = m_snapshot ? m_snapshot->readoutAt(place) : QString();
        // The last readout is kept, because the cursor leaves the image on its way to a menu.
        if (!readout.isEmpty())
            m_lastReadout = readout;
        emit m_context.workspace.notifications.hoverText(readout);
    });
    connect(m_canvas, &Canvas::clicked, this,
            [this] { m_model.change([](ViewState& view) { view.highlight = view.region = std::nullopt; }); });
    connect(m_canvas, &Canvas::regionDragged, this, [this](Rect dragged) {
        const std::optional<Rect> region = m_snapshot ? m_snapshot->storedRegionOf(dragged) : std::nullopt;
        if (!region)
            emit m_context.workspace.notifications.statusMessage(
                tr("These pixels are stored elsewhere. Pick a region on the image as stored (2)."));
        m_model.change([&](ViewState& view) {
            view.highlight.reset();
            const bool hasSeveralPixels = region && !region->empty() && region->width * region->height > 1;
            view.region = hasSeveralPixels ? region : std::nullopt;
        });
    });
}

void ImagePane::connectTiles(TileView* view, bool clickOpens) {
    connect(view, &TileView::frameFailed, this, &ImagePane::fail);
    connect(view, &TileView::menuRequested, this, &ImagePane::showMenu);
    connect(view, &TileView::moved, this, [this](Index place) { m_model.pick(place, false); });
    connect(view, &TileView::clicked, this, [this, clickOpens](Index place) { m_model.pick(place, clickOpens); });
    connect(view, &TileView::opened, this, [this](Index place) { m_model.pick(place, true); });
    connect(view, &TileView::hovered, this, [this](Index place) {
        emit m_context.workspace.notifications.hoverText(
            m_snapshot && place >= 0 ? m_snapshot->tileOrder->readoutAt(place) : QString());
    });
}

void ImagePane::connectZoom() {
    const auto on = [this](Command command, const std::function<void()>& ofCanvas,
                           const std::function<void()>& ofGrid) {
        m_context.commands.on(command, this, [this, ofCanvas, ofGrid] {
            if (m_canvas->isVisible())
                ofCanvas();
            else if (m_grid->isVisible())
                ofGrid();
        });
    };
    on(
        Command::ZoomIn, [this] { m_canvas->zoomBy(2); }, [this] { m_grid->zoomBy(2); });
    on(
        Command::ZoomOut, [this] { m_canvas->zoomBy(0.5); }, [this] { m_grid->zoomBy(0.5); });
    on(
        Command::ZoomFit, [this] { m_canvas->zoomToFit(); }, [this] { m_grid->zoomToFit(); });
    on(
        Command::ZoomActual, [this] { m_canvas->zoomToActualSize(); },
        [this] { m_grid->zoomToWidth(m_snapshot->inspection().view.width()); });
}

void ImagePane::showMenu(QPoint onScreen) {
    using enum Command;
    QMenu& menu = newMenu(this);
    for (const Command command : {CopyImage, CopyValue, CopyStatistics, SavePng})
        if (command != CopyValue || !m_grid->isVisible())
            menu.addAction(m_context.commands[command]);
    menu.addSeparator();
    for (const Command command : {ZoomFit, ZoomActual, Grid, Table})
        menu.addAction(m_context.commands[command]);
    menu.popup(onScreen);
}

void ImagePane::copyValue() {
    const QString text = m_stack->currentWidget() == m_table ? m_table->selectedText() : m_lastReadout;
    if (text.isEmpty())
        emit m_context.workspace.notifications.statusMessage(tr("Point at an element first."));
    else
        m_context.workspace.notifications.copy(text, tr("the value"));
}

void ImagePane::fail(const QString& cause) {
    m_caption->setPlainText(tr("Not redrawn: %1.").arg(cause));
}

void ImagePane::switchDocument(const Document* document) {
    if (document == m_viewed)
        return;
    m_viewports[std::exchange(m_viewed, document)] = m_canvas->viewport();
    std::erase_if(m_viewports, [this](const auto& kept) {
        return std::ranges::count(m_context.workspace.documents.all(), kept.first) == 0;
    });
    m_canvas->setViewport(m_viewports[document]);
    m_lastReadout.clear();
    m_requestsSeen = document != nullptr ? document->view().requestsToReveal : 0;
    m_isZoomedToFinding = false;
    m_canvas->setScene({});
    m_grid->setTiles({});
    m_filmstrip->setTiles({});
    delete std::exchange(m_table, nullptr);
}

void ImagePane::presentImage(const ViewSnapshot& snapshot) {
    m_canvas->setScene(snapshot.scene());
    const bool asked = std::exchange(m_requestsSeen, snapshot.view.requestsToReveal) != snapshot.view.requestsToReveal;
    const bool canZoomToFinding = snapshot.view.highlight && !snapshot.isBeforeAndAfter();
    if (asked && canZoomToFinding) {
        m_isZoomedToFinding = true;
        m_canvas->reveal(*snapshot.view.highlight);
    } else if (!canZoomToFinding && (asked || m_isZoomedToFinding)) {
        m_isZoomedToFinding = false;
        m_canvas->zoomToFit();
    }
}

void ImagePane::refresh() {
    const std::shared_ptr<const ViewSnapshot> earlier = std::exchange(m_snapshot, m_model.snapshot());
    switchDocument(m_model.document());
    const Arrangement arrangement = m_snapshot ? m_snapshot->view.arrangement : Arrangement::One;
    // Frames and slices look too alike for a filmstrip, so they get a slider instead.
    const bool hasDistinctItems =
        m_snapshot && m_snapshot->tileOrder->size() > 1 && !isSequence(m_snapshot->inspection());
    const bool hasFilmstrip = arrangement == Arrangement::One && hasDistinctItems;
    if (m_stack->currentWidget()->hasFocus() && earlier && earlier->view.arrangement != arrangement)
        window()->setFocus(); // Otherwise the focus would pass to whichever control comes next.
    m_filmstrip->setVisible(hasFilmstrip);
    m_caption->setPlainText(m_snapshot ? m_snapshot->caption() : QString());
    m_legend->set(m_snapshot ? m_snapshot->legend : std::vector<LegendEntry>());
    if (!m_snapshot) {
        const bool empty = m_context.workspace.navigation.documentOn(PageId::Tensor) != nullptr;
        m_canvas->setScene({}, empty ? tr("The tensor has no elements.") : tr("Reading..."));
        m_stack->setCurrentWidget(m_canvas);
        m_sliders->hide();
        m_colourBar->hide();
        return;
    }
    if (arrangement == Arrangement::One) {
        m_stack->setCurrentWidget(m_canvas);
        presentImage(*m_snapshot);
    } else if (arrangement == Arrangement::Grid) {
        m_stack->setCurrentWidget(m_grid);
    } else {
        if (m_table == nullptr)
            m_stack->addWidget(m_table = named("table", new ValueTable));
        m_table->present(m_snapshot);
        m_stack->setCurrentWidget(m_table);
    }
    if (arrangement == Arrangement::Grid || hasFilmstrip) {
        TileView* tiles = hasFilmstrip ? m_filmstrip : m_grid;
        if (!earlier || earlier->view.arrangement != arrangement || !m_snapshot->hasSameTilesAs(*earlier))
            tiles->setTiles(tilesOf(m_snapshot));
        tiles->setCurrent(m_snapshot->currentPlace());
    }
    if (arrangement == Arrangement::Grid && isVisible() && window()->focusWidget() == window())
        m_grid->setFocus(Qt::MouseFocusReason); // With the focus on the grid, Up, Down and Enter work at once.

    // A grid or filmstrip of items already steps through them, so sliders are only added for several item axes.
    const ImageView& all = m_snapshot->inspection().view;
    const auto longAxes = std::ranges::count_if(all.leading, [](const Axis& axis) { return axis.size > 1; });
    const bool hasTiles = arrangement == Arrangement::Grid || hasFilmstrip;
    const bool tilesAreItems = hasTiles && !m_snapshot->tileOrder->ofChannels();
    const bool needsSliders = tilesAreItems ? longAxes > 1 : longAxes > 0;
    m_sliders->setVisible(m_snapshot->view.isDrawn() && needsSliders);
    m_sliders->set(all, m_snapshot->inspection().axes(), m_snapshot->view.item);
    const Rendition& image = m_snapshot->image();
    m_colourBar->setVisible(image.kind == Rendition::Kind::Mapped && m_snapshot->range() && m_snapshot->view.isDrawn());
    m_colourBar->set(image.colourMap, image.scale());
    emit zoomChanged();
}

} // namespace ti::ui
