#pragma once

#include "ui/scenes/tiles.hpp"

namespace ti::ui {

/// Where each of many tiles goes, in rows under the titles of their sections.
class TileLayout {
public:
    TileLayout() = default;
    /// Uses the largest tiles that all fit into `room`, times `zoom`. If those would be too small to read, the grid
    /// scrolls instead.
    [[nodiscard]] static TileLayout grid(const Tiles& tiles, QSize room, double zoom);
    /// One row that fills the height.
    [[nodiscard]] static TileLayout strip(const Tiles& tiles, QSize room);

    [[nodiscard]] QSize size() const { return m_size; }
    [[nodiscard]] QSize imageSize() const { return m_image; }
    [[nodiscard]] Index columns() const { return m_columns; }
    [[nodiscard]] QRect imageOf(Index tile) const;
    /// The rectangle has no height if the tiles are too small for captions.
    [[nodiscard]] QRect captionOf(Index tile) const;
    [[nodiscard]] QRect titleOf(Index section) const;
    [[nodiscard]] std::vector<Index> tilesIn(const QRect& area) const;

private:
    struct Block {
        Index first = 0;
        Index end = 0;
        Index column = 0;
        Index columns = 1;
        int top = 0;
    };

    [[nodiscard]] QSize pitch() const { return m_image + QSize(m_gap, m_gap + m_captionHeight); }
    void place(const Tiles& tiles, Index columns, int width);

    std::vector<Block> m_blocks;
    Index m_columns = 1;
    QSize m_image{1, 1};
    int m_captionHeight = 0;
    int m_gap = 0;
    int m_left = 0;
    QSize m_size;
};

} // namespace ti::ui
