#pragma once

#include "ui/theme/theme.hpp"
#include "ui/widgets/images/tile_images.hpp"
#include "ui/widgets/images/tile_layout.hpp"

#include <QAbstractScrollArea>

namespace ti::ui {

/// Captioned images as a grid or as one row, of which one is current. It scrolls through any number of them.
class TileView : public QAbstractScrollArea {
    Q_OBJECT
public:
    enum class Flow : std::uint8_t { Grid, Strip };

    TileView(Flow flow, const QString& accessibleName, Background background = Background::Canvas);

    /// The scroll position is kept if the number of tiles stays the same.
    void setTiles(Tiles tiles);
    [[nodiscard]] const Tiles& tiles() const { return m_tiles; }
    /// Selects the tile and scrolls it into view. -1 selects none.
    void setCurrent(Index tile);
    [[nodiscard]] Index current() const { return m_current; }
    void zoomBy(double factor);
    void zoomToFit();
    /// Zooms until a tile is as close to `width` device pixels as whole columns allow.
    void zoomToWidth(Index width);
    /// Where a tile's image is in the viewport.
    [[nodiscard]] QRect rectOf(Index tile) const;

    [[nodiscard]] QSize minimumSizeHint() const override { return {12 * kUnit, 6 * kUnit}; }

signals:
    /// An arrow key or a right click has selected another tile.
    void moved(ti::Index tile);
    void clicked(ti::Index tile);
    /// The user pressed Enter or double-clicked.
    void opened(ti::Index tile);
    /// `tile` is -1 when the cursor is over no tile.
    void hovered(ti::Index tile);
    void menuRequested(QPoint onScreen);
    void frameShown();
    void frameFailed(const QString& cause);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] QPoint scrolled() const;
    [[nodiscard]] Index tileAt(QPoint point) const;
    void arrange();
    void reveal();
    void requestImages();
    void paintTile(QPainter& painter, Index tile) const;

    Flow m_flow;
    Background m_background;
    Tiles m_tiles;
    TileLayout m_layout;
    TileImages m_images;
    Index m_current = -1;
    double m_zoom = 1;
};

} // namespace ti::ui
