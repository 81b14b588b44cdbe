#include "ui/widgets/images/tile_view.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/input.hpp"

#include <QMouseEvent>
#include <QScrollBar>

namespace ti::ui {
namespace {

void paintCaption(QPainter& painter, const Tiles::Caption& caption, QRect area) {
    const bool marked = caption.tone != Tone::Neutral;
    if (!caption.secondLine.isEmpty()) {
        area.setHeight(area.height() / 2);
        painter.setFont(fontOf(TextStyle::Small));
        painter.setPen(colourOf(TextColour::Quiet));
        painter.drawText(area.translated(0, area.height()), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(caption.secondLine, Qt::ElideRight, area.width()));
    }
    const auto write = [&](const QString& text, TextStyle textStyle, TextColour textColour, Qt::TextElideMode elide) {
        painter.setFont(fontOf(textStyle));
        painter.setPen(colourOf(textColour));
        const QString shown = painter.fontMetrics().elidedText(text, elide, area.width());
        // A truncated number would read as another number, and a few letters of a word mean nothing, so both are
        // omitted.
        const bool mayBeElided = caption.isWords || elide == Qt::ElideMiddle;
        const bool isMostOfAFinding = marked && 2 * shown.size() > text.size();
        if (shown == text || mayBeElided || isMostOfAFinding)
            painter.drawText(area, Qt::AlignVCenter, shown);
        area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(shown) + kUnit * 3 / 4);
    };
    write(caption.name, TextStyle::Small, TextColour::Text, Qt::ElideMiddle);
    write(caption.text, TextStyle::Small, textColourOf(caption.tone), Qt::ElideRight);
}

} // namespace

TileView::TileView(Flow flow, const QString& accessibleName, Background background)
    : m_flow(flow), m_background(background) {
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setBackgroundRole(background == Background::Canvas ? QPalette::AlternateBase : QPalette::Window);
    (flow == Flow::Grid ? horizontalScrollBar() : verticalScrollBar())->setRange(0, 0);
    verticalScrollBar()->setSingleStep(4 * kUnit);
    horizontalScrollBar()->setSingleStep(4 * kUnit);
    connect(&m_images, &TileImages::failed, this, &TileView::frameFailed);
    connect(&m_images, &TileImages::drawn, this, [this] {
        viewport()->update();
        emit frameShown();
    });
}

void TileView::setTiles(Tiles tiles) {
    const bool alike = tiles.count == m_tiles.count && tiles.aspect == m_tiles.aspect && !tiles.slow;
    m_tiles = std::move(tiles);
    m_images.setTiles(m_tiles, alike);
    arrange();
}

void TileView::setCurrent(Index tile) {
    if (std::exchange(m_current, tile) != tile)
        reveal();
    if (tile >= 0 && tile < m_tiles.count) {
        const Tiles::Caption caption = m_tiles.caption(tile);
        setAccessibleDescription(
            QString("%1 %2 %3").arg(caption.name, wordFor(caption.tone), caption.text).simplified());
    }
    viewport()->update();
}

void TileView::zoomBy(double factor) {
    constexpr double kFurthest = 32;
    m_zoom = std::clamp(m_zoom * factor, 1 / kFurthest, 8.0);
    arrange();
    reveal();
}

void TileView::zoomToFit() {
    zoomBy(1 / m_zoom);
}

void TileView::zoomToWidth(Index width) {
    zoomBy(static_cast<double>(width) / devicePixelRatioF() / m_layout.imageSize().width());
}

QPoint TileView::scrolled() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

QRect TileView::rectOf(Index tile) const {
    QRect area = m_layout.imageOf(tile).translated(-scrolled());
    if (const QImage* image = m_images.find(tile); image != nullptr && !image->isNull()) {
        const QSize fitted = image->size().scaled(area.size(), Qt::KeepAspectRatio);
        area = QRect(area.topLeft() + QPoint(0, area.height() - fitted.height()) / 2, fitted);
    }
    return area;
}

Index TileView::tileAt(QPoint point) const {
    const std::vector<Index> found = m_layout.tilesIn(QRect(point + scrolled(), QSize(1, 1)));
    return found.empty() ? -1 : found.front();
}

void TileView::arrange() {
    // Room for the scroll bar is always reserved, so that its appearance cannot change the layout.
    const QSize room = size() - (m_flow == Flow::Grid ? QSize(kScrollBarWidth, 0) : QSize(0, kScrollBarWidth));
    m_layout = m_flow == Flow::Grid ? TileLayout::grid(m_tiles, room, m_zoom) : TileLayout::strip(m_tiles, room);
    QScrollBar* bar = m_flow == Flow::Grid ? verticalScrollBar() : horizontalScrollBar();
    const QSize beyond = m_layout.size() - room;
    bar->setRange(0, std::max(m_flow == Flow::Grid ? beyond.height() : beyond.width(), 0));
    bar->setPageStep(m_flow == Flow::Grid ? room.height() : room.width());
    requestImages();
}

void TileView::reveal() {
    if (m_current < 0 || m_current >= m_tiles.count)
        return;
    const int beside = width() / 4; // This margin keeps the neighbouring tiles of a strip in view.
    const QRect tile =
        m_layout.imageOf(m_current).united(m_layout.captionOf(m_current)).adjusted(-beside, -kUnit, beside, kUnit);
    const auto show = [](QScrollBar* bar, int start, int end) {
        bar->setValue(std::min(std::max(bar->value(), end - bar->pageStep()), start));
    };
    show(horizontalScrollBar(), tile.left(), tile.right());
    show(verticalScrollBar(), tile.top(), tile.bottom());
}

void TileView::requestImages() {
    viewport()->update();
    if (isVisible())
        m_images.request(m_layout.tilesIn(rect().translated(scrolled())), m_layout.imageSize() * devicePixelRatioF());
}

void TileView::scrollContentsBy(int /*across*/, int /*down*/) {
    requestImages();
}

bool TileView::viewportEvent(QEvent* event) {
    const auto tileUnder = [&] { return tileAt(static_cast<QMouseEvent*>(event)->pos()); };
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        arrange();
        reveal();
    } else if (event->type() == QEvent::MouseMove) {
        viewport()->setCursor(tileUnder() >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
        emit hovered(tileUnder());
    } else if (event->type() == QEvent::Leave) {
        emit hovered(-1);
    } else if (event->type() == QEvent::MouseButtonDblClick && tileUnder() >= 0) {
        emit opened(tileUnder());
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void TileView::paintTile(QPainter& painter, Index tile) const {
    const QRect area = rectOf(tile);
    const QImage* image = m_images.find(tile);
    const Tiles::Caption caption = m_tiles.caption(tile);
    const bool hasImage = image != nullptr && !image->isNull();
    if (!hasImage || m_tiles.hasSecondLine) // The images of trace steps may not fill their frames.
        paintBox(painter, area, lineColour());
    if (hasImage)
        painter.drawImage(area, *image);
    if (caption.tone != Tone::Neutral && area.height() >= 3 * kUnit) {
        const QRectF badge(area.topLeft(), QSizeF(kMarkSide, kMarkSide) + QSizeF(kUnit, kUnit) / 2);
        paintBox(painter, badge, colourOf(Background::Panel));
        paintMark(painter, caption.tone, badge);
    }
    const auto ring = [&](int distance, const QColor& colour) {
        painter.setPen(QPen(colour, kFocusWidth, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(area.adjusted(-distance, -distance, distance, distance));
    };
    const bool outlined = caption.tone >= Tone::Suspect && m_tiles.sections.empty();
    if (outlined)
        ring(tile == m_current ? -1 : 1, colourOf(textColourOf(caption.tone)));
    if (tile == m_current)
        ring(1, colourOf(hasFocus() ? TextColour::Text : TextColour::Link));
    if (const QRect below = m_layout.captionOf(tile).translated(-scrolled()); below.height() > 0)
        paintCaption(painter, caption, below.adjusted(0, 2, 0, 0));
}

void TileView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colourOf(m_background));
    for (const Index tile : m_layout.tilesIn(viewport()->rect().translated(scrolled())))
        paintTile(painter, tile);
    painter.setFont(fontOf(TextStyle::Strong));
    painter.setPen(colourOf(TextColour::Text));
    for (Index at = 0; at < std::ssize(m_tiles.sections); ++at) {
        const QRect title = m_layout.titleOf(at).translated(-scrolled());
        paintMark(painter, m_tiles.sections[at].tone, QRectF(title.topLeft(), QSizeF(kMarkSide, title.height())));
        const QRect words = title.adjusted(kMarkSide + kUnit / 2, 0, 0, 0);
        painter.drawText(words, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(m_tiles.sections[at].title, Qt::ElideMiddle, words.width()));
    }
}

void TileView::keyPressEvent(QKeyEvent* event) {
    const Index row = m_flow == Flow::Grid ? m_layout.columns() : 1;
    const std::map<int, Index> steps{{Qt::Key_Left, -1},
                                     {Qt::Key_Right, 1},
                                     {Qt::Key_Up, -row},
                                     {Qt::Key_Down, row},
                                     {Qt::Key_Home, -m_tiles.count},
                                     {Qt::Key_End, m_tiles.count}};
    if (m_tiles.count > 0 && steps.contains(event->key()))
        emit moved(std::clamp<Index>(m_current + steps.at(event->key()), 0, m_tiles.count - 1));
    else if (m_current >= 0 && isActivation(*event))
        emit opened(m_current);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void TileView::wheelEvent(QWheelEvent* event) {
    if (m_flow == Flow::Strip)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - event->angleDelta().y() -
                                        event->angleDelta().x());
    else if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void TileView::mouseReleaseEvent(QMouseEvent* event) {
    if (const Index tile = tileAt(event->pos()); tile >= 0 && event->button() == Qt::LeftButton)
        emit clicked(tile);
}

void TileView::contextMenuEvent(QContextMenuEvent* event) {
    if (const Index tile = tileAt(event->pos()); tile >= 0)
        emit moved(tile);
    emit menuRequested(event->globalPos());
}

} // namespace ti::ui
