#include "core/render/contact_sheet.hpp"

#include "core/io/images/png.hpp"
#include "core/platform/parallel.hpp"
#include "core/render/figure_pixels.hpp"

namespace ti {
namespace {

/// The positions that fall in one tile, counted from its edge.
struct TileSpan {
    Index tile;
    Index first;
    std::vector<Index> positions;
};

std::vector<TileSpan> tileSpansOf(std::span<const Index> positions, Index size, Index pitch) {
    std::vector<TileSpan> spans;
    for (Index at = 0; at < std::ssize(positions); ++at) {
        if (positions[at] % pitch >= size)
            continue;
        if (spans.empty() || spans.back().tile != positions[at] / pitch)
            spans.push_back({positions[at] / pitch, at, {}});
        spans.back().positions.push_back(positions[at] % pitch);
    }
    return spans;
}

/// Maps ascending positions along one side of a tile to positions in its overlay. The overlay covers the first
/// `covered` pixels of the image, and positions beyond those are dropped.
std::vector<Index> positionsInOverlay(std::span<const Index> positions, Index tileSide, Index imageSide, Index covered,
                                      Index overlaySide) {
    std::vector<Index> onImage = rescaled(positions, tileSide, imageSide);
    onImage.erase(std::ranges::lower_bound(onImage, covered), onImage.end());
    return rescaled(onImage, covered, overlaySide);
}

Colour blended(Colour below, Colour above, double opacity) {
    const auto weight = static_cast<unsigned>(opacity * 256);
    const auto mixed = [&](unsigned mask) {
        return ((below & mask) * (256 - weight) + (above & mask) * weight) >> 8U & mask;
    };
    return 0xFF000000U | mixed(0xFF00FFU) | mixed(0xFF00U);
}

void drawOverlay(const Layers& layers, const Rect& size, const TileSpan& across, const TileSpan& down, Colour* out,
                 Index stride) {
    const Rendition& overlay = layers.overlay.value();
    const Rect image = layers.image.view.bounds();
    const Rect area = layers.overlaid.value_or(image);
    const std::vector<Index> columns =
        positionsInOverlay(across.positions, size.width, image.width, area.width, overlay.view.width());
    const std::vector<Index> rows =
        positionsInOverlay(down.positions, size.height, image.height, area.height, overlay.view.height());
    const Index width = std::ssize(columns);
    std::vector<Colour> above(width * rows.size());
    overlay.draw(columns, rows, above.data(), width);
    const Colour background = labelColour(0);
    for (Index y = 0; y < std::ssize(rows); ++y) {
        const Colour* row = above.data() + y * width;
        const Colour* rowAbove = y > 0 ? row - width : row;
        const Colour* rowBelow = y + 1 < std::ssize(rows) ? row + width : row;
        for (Index x = 0; x < width; ++x) {
            if (row[x] == background)
                continue;
            const bool inside = rowAbove[x] == row[x] && rowBelow[x] == row[x] &&
                                row[std::max<Index>(x - 1, 0)] == row[x] && row[std::min(x + 1, width - 1)] == row[x];
            out[y * stride + x] = inside ? blended(out[y * stride + x], row[x], layers.opacity) : row[x];
        }
    }
}

void drawTile(const Layers& layers, const Rect& size, const TileSpan& across, const TileSpan& down, Colour* out,
              Index stride) {
    const Rendition& image = layers.image;
    if (image.view.bounds() == size)
        image.draw(across.positions, down.positions, out, stride);
    else
        image.draw(rescaled(across.positions, size.width, image.view.width()),
                   rescaled(down.positions, size.height, image.view.height()), out, stride);
    if (layers.overlay)
        drawOverlay(layers, size, across, down, out, stride);
}

} // namespace

ContactSheet::ContactSheet(Index count, TileMaker maker, Index columns)
    : m_count(count), m_maker(std::move(maker)), m_first(m_maker(0)) {
    constexpr double kSheetAspect = 1.4;
    const ImageView& view = m_first.image.view;
    const double ideal =
        std::sqrt(kSheetAspect * static_cast<double>(count * view.height()) / static_cast<double>(view.width()));
    m_columns = columns > 0 ? columns : std::clamp<Index>(std::llround(ideal), 1, count);
    m_columns = ceilDiv(count, ceilDiv(count, m_columns));
    m_gap = std::max<Index>(std::min(view.width(), view.height()) / 16, 1);
}

Rect ContactSheet::bounds() const {
    return {0, 0, rectOf(m_columns - 1).right(), rectOf(m_count - 1).bottom()};
}

Rect ContactSheet::rectOf(Index tile) const {
    const ImageView& view = m_first.image.view;
    return {tile % m_columns * (view.width() + m_gap), tile / m_columns * (view.height() + m_gap), view.width(),
            view.height()};
}

std::optional<Position> ContactSheet::hit(Index x, Index y) const {
    const Rect first = rectOf(0);
    const Index number = y / (first.height + m_gap) * m_columns + x / (first.width + m_gap);
    if (!bounds().contains(x, y) || number >= m_count || !rectOf(number).contains(x, y))
        return std::nullopt;
    return Position{number, 0, y - rectOf(number).top, x - rectOf(number).left};
}

void ContactSheet::draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride,
                        const Control& control) const {
    const Rect size = rectOf(0);
    const std::vector<TileSpan> across = tileSpansOf(columns, size.width, size.width + m_gap);
    const std::vector<TileSpan> down = tileSpansOf(rows, size.height, size.height + m_gap);
    parallelFor(std::ssize(down), control, [&](Index band) {
        for (const TileSpan& span : across)
            if (const Index number = down[band].tile * m_columns + span.tile; number < m_count)
                drawTile(tile(number), size, span, down[band], out + down[band].first * stride + span.first, stride);
    });
}

std::vector<Figure> ContactSheet::figures() const {
    std::vector<Figure> all;
    for (Index number = 0; number < m_count; ++number) {
        Layers layers = tile(number);
        const Rect area = rectOf(number);
        const double across = static_cast<double>(area.width) / static_cast<double>(layers.image.view.width());
        const double down = static_cast<double>(area.height) / static_cast<double>(layers.image.view.height());
        const auto x = [&](double value) { return static_cast<double>(area.left) + value * across; };
        const auto y = [&](double value) { return static_cast<double>(area.top) + value * down; };
        for (Figure& figure : layers.figures) {
            figure.place = {x(figure.place.left), y(figure.place.top), x(figure.place.right), y(figure.place.bottom)};
            all.push_back(std::move(figure));
        }
    }
    return all;
}

std::string ContactSheet::png(const Control& control, double scale) const {
    const Rect size = bounds();
    const auto positionsAlong = [scale](Index side) {
        const Index count = std::max<Index>(std::llround(static_cast<double>(side) * scale), 1);
        return rescaled(countingUp(count), count, side);
    };
    const std::vector<Index> columns = positionsAlong(size.width);
    const std::vector<Index> rows = positionsAlong(size.height);
    std::vector<Colour> pixels(columns.size() * rows.size());
    draw(columns, rows, pixels.data(), std::ssize(columns), control);
    drawFigures(figures(), scale, pixels, std::ssize(columns));
    return encodePng(pixels, std::ssize(columns), std::ssize(rows));
}

std::string pngOf(const Layers& layers, Index longestSide) {
    const Index side = std::max(layers.image.view.width(), layers.image.view.height());
    return ContactSheet(1, [&](Index) { return layers; })
        .png({}, std::min(static_cast<double>(longestSide) / static_cast<double>(side), 1.0));
}

std::vector<Index> rescaled(std::span<const Index> positions, Index from, Index to) {
    std::vector<Index> moved;
    for (const Index position : positions)
        moved.push_back(spread(position, from, to));
    return moved;
}

} // namespace ti
