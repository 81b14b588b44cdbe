#include "ui/widgets/images/tile_layout.hpp"

#include "ui/theme/metrics.hpp"

namespace ti::ui {
namespace {

constexpr int kCaptionHeight = 20;
constexpr int kSectionTitleHeight = 4 * kUnit;
constexpr int kSectionTitleWidth = 26 * kUnit;
/// A narrower tile has no room for a four-digit number, so it gets no caption.
constexpr int kCaptionedTile = 5 * kUnit;
constexpr int kSmallestTile = kUnit;
constexpr int kLargestTile = 45 * kUnit;

int gapAt(double width) {
    return width >= kCaptionedTile ? kUnit : kUnit / 4;
}

int captionHeightOf(const Tiles& tiles) {
    return tiles.hasSecondLine ? 2 * kCaptionHeight - kUnit / 4 : kCaptionHeight;
}

/// The aspect ratio is limited, so that very wide or tall images still get usable tiles.
double aspectOf(const Tiles& tiles) {
    constexpr double kMostExtreme = 2.5;
    return std::clamp(tiles.aspect, 1 / kMostExtreme, kMostExtreme);
}

} // namespace

void TileLayout::place(const Tiles& tiles, Index columns, int width) {
    m_columns = columns;
    m_image = {width, std::max(qRound(width / aspectOf(tiles)), 1)};
    m_captionHeight = width >= kCaptionedTile ? captionHeightOf(tiles) : 0;
    m_gap = gapAt(width);
    m_blocks.clear();
    int rowTop = kUnit / 2;
    int bottom = rowTop;
    Index nextColumn = 0;
    const Index sections = std::ssize(tiles.sections);
    for (Index at = 0; at < std::max<Index>(sections, 1); ++at) {
        Block block{.first = sections > 0 ? tiles.sections[at].first : 0,
                    .end = at + 1 < sections ? tiles.sections[at + 1].first : tiles.count};
        // Small sections share a row, each with room for its title.
        block.columns =
            std::min(std::max(block.end - block.first, ceilDiv(kSectionTitleWidth, pitch().width())), columns);
        if (nextColumn + block.columns > columns) {
            nextColumn = 0;
            rowTop = bottom;
        }
        block.column = std::exchange(nextColumn, nextColumn + block.columns);
        block.top = rowTop + (sections > 0 ? kSectionTitleHeight : 0);
        m_blocks.push_back(block);
        bottom = block.top + static_cast<int>(ceilDiv(block.end - block.first, columns)) * pitch().height();
    }
    m_left = kMargin;
    m_size = {static_cast<int>(columns) * pitch().width() - m_gap + 2 * kMargin, bottom - m_gap};
}

TileLayout TileLayout::grid(const Tiles& tiles, QSize room, double zoom) {
    const int across = std::max(room.width() - 2 * kMargin, kSmallestTile);

    const auto widthAt = [&](Index columns) {
        const int gap = gapAt((across + kUnit) / static_cast<double>(columns) - kUnit);
        return std::clamp(static_cast<int>((across + gap) / columns) - gap, 1, kLargestTile);
    };
    TileLayout layout;
    Index columns = 1;
    for (;; ++columns) {
        layout.place(tiles, columns, widthAt(columns));
        if (layout.size().height() <= room.height() || widthAt(columns + 1) < tiles.smallest * kUnit)
            break;
    }
    if (zoom != 1) {
        const double wanted = std::clamp<double>(widthAt(columns) * zoom, kSmallestTile, across);
        columns = std::max<Index>(std::llround(across / (wanted + gapAt(wanted))), 1);
        layout.place(tiles, columns, widthAt(columns));
    }
    if (!tiles.sections.empty())
        return layout;
    const int used = static_cast<int>(std::min(columns, tiles.count)) * layout.pitch().width() - layout.m_gap;
    layout.m_left = (room.width() - used) / 2;
    layout.m_blocks[0].top += std::max(room.height() - layout.size().height(), 0) / 2;
    return layout;
}

TileLayout TileLayout::strip(const Tiles& tiles, QSize room) {
    constexpr double kWidestInStrip = 5;
    TileLayout layout;
    const int caption = captionHeightOf(tiles);
    const int height = std::max(room.height() - caption - kUnit / 2, kUnit);
    layout.place(tiles, std::max<Index>(tiles.count, 1),
                 std::max(qRound(height * std::clamp(tiles.aspect, 1.0, kWidestInStrip)), kCaptionedTile));
    layout.m_image.setHeight(height);
    layout.m_captionHeight = caption;
    layout.m_size.setHeight(room.height());
    return layout;
}

QRect TileLayout::imageOf(Index tile) const {
    const auto block = std::ranges::upper_bound(m_blocks, tile, {}, &Block::end);
    if (block == m_blocks.end())
        return {};
    const Index place = tile - block->first;
    return {QPoint(m_left + static_cast<int>(block->column + place % m_columns) * pitch().width(),
                   block->top + static_cast<int>(place / m_columns) * pitch().height()),
            m_image};
}

QRect TileLayout::captionOf(Index tile) const {
    const QRect image = imageOf(tile);
    return {image.left(), image.bottom() + 1, image.width(), m_captionHeight};
}

QRect TileLayout::titleOf(Index section) const {
    const Block& block = m_blocks[section];
    return {m_left + static_cast<int>(block.column) * pitch().width(), block.top - kSectionTitleHeight,
            static_cast<int>(block.columns) * pitch().width() - m_gap, kSectionTitleHeight};
}

std::vector<Index> TileLayout::tilesIn(const QRect& area) const {
    std::vector<Index> found;
    const Index firstColumn = std::max((area.left() - m_left) / pitch().width(), 0);
    const Index lastColumn = std::min<Index>((area.right() - m_left) / pitch().width(), m_columns - 1);
    for (const Block& block : m_blocks) {
        const Index lastRow =
            std::min<Index>((area.bottom() - block.top) / pitch().height(), (block.end - block.first) / m_columns);
        for (Index row = std::max((area.top() - block.top) / pitch().height(), 0); row <= lastRow; ++row)
            for (Index column = std::max<Index>(firstColumn - block.column, 0); column <= lastColumn - block.column;
                 ++column)
                if (const Index tile = block.first + row * m_columns + column;
                    tile < block.end && imageOf(tile).united(captionOf(tile)).intersects(area))
                    found.push_back(tile);
    }
    return found;
}

} // namespace ti::ui
