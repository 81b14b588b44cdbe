#include "core/render/sheet.hpp"

#include "core/base/parallel.hpp"
#include "core/io/pictures/png.hpp"

namespace ti {
namespace {

/// The positions that fall in one tile, counted from its edge.
struct Stretch {
    Index tile;
    Index first;
    std::vector<Index> positions;
};

std::vector<Stretch> stretchesOf(std::span<const Index> positions, Index size, Index pitch) {
    std::vector<Stretch> stretches;
    for (Index at = 0; at < std::ssize(positions); ++at) {
        if (positions[at] % pitch >= size)
            continue;
        if (stretches.empty() || stretches.back().tile != positions[at] / pitch)
            stretches.push_back({positions[at] / pitch, at, {}});
        stretches.back().positions.push_back(positions[at] % pitch);
    }
    return stretches;
}

void drawTile(const Layers& layers, const Rect& size, const Stretch& across, const Stretch& down, Colour* out,
              Index stride) {
    const auto drawScaled = [&](const Rendition& rendition, Colour* target, Index targetStride) {
        if (rendition.view.bounds() == size)
            rendition.draw(across.positions, down.positions, target, targetStride);
        else
            rendition.draw(rescaled(across.positions, size.width, rendition.view.width()),
                           rescaled(down.positions, size.height, rendition.view.height()), target, targetStride);
    };
    drawScaled(layers.picture, out, stride);
    if (!layers.overlay)
        return;
    const Index width = std::ssize(across.positions);
    std::vector<Colour> above(width * down.positions.size());
    drawScaled(*layers.overlay, above.data(), width);
    for (Index at = 0; at < std::ssize(above); ++at) {
        Colour& pixel = out[at / width * stride + at % width];
        if (above[at] != labelColour(0)) // Half and half, except over the background id.
            pixel = 0xFF000000U | ((pixel >> 1U & 0x7F7F7FU) + (above[at] >> 1U & 0x7F7F7FU));
    }
}

} // namespace

Sheet::Sheet(Index count, TileMaker maker, Index columns)
    : m_count(count), m_maker(std::move(maker)), m_first(m_maker(0)) {
    constexpr double kSheetAspect = 1.4;
    const ImageView& view = m_first.picture.view;
    const double ideal =
        std::sqrt(kSheetAspect * static_cast<double>(count * view.height()) / static_cast<double>(view.width()));
    m_columns = columns > 0 ? columns : std::clamp<Index>(std::llround(ideal), 1, count);
    m_columns = ceilDiv(count, ceilDiv(count, m_columns));
    m_gap = std::max<Index>(std::min(view.width(), view.height()) / 16, 1);
}

Rect Sheet::bounds() const {
    return {0, 0, rectOf(m_columns - 1).right(), rectOf(m_count - 1).bottom()};
}

Rect Sheet::rectOf(Index tile) const {
    const ImageView& view = m_first.picture.view;
    return {tile % m_columns * (view.width() + m_gap), tile / m_columns * (view.height() + m_gap), view.width(),
            view.height()};
}

std::optional<Position> Sheet::hit(Index x, Index y) const {
    const Rect first = rectOf(0);
    const Index number = y / (first.height + m_gap) * m_columns + x / (first.width + m_gap);
    if (!bounds().contains(x, y) || number >= m_count || !rectOf(number).contains(x, y))
        return std::nullopt;
    return Position{number, 0, y - rectOf(number).top, x - rectOf(number).left};
}

void Sheet::draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride,
                 const Control& control) const {
    const Rect size = rectOf(0);
    const std::vector<Stretch> across = stretchesOf(columns, size.width, size.width + m_gap);
    const std::vector<Stretch> down = stretchesOf(rows, size.height, size.height + m_gap);
    parallelFor(std::ssize(down), control, [&](Index band) {
        for (const Stretch& stretch : across)
            if (const Index number = down[band].tile * m_columns + stretch.tile; number < m_count)
                drawTile(tile(number), size, stretch, down[band], out + down[band].first * stride + stretch.first,
                         stride);
    });
}

std::string Sheet::png(const Control& control) const {
    const Rect size = bounds();
    std::vector<Colour> pixels(size.width * size.height);
    draw(countingUp(size.width), countingUp(size.height), pixels.data(), size.width, control);
    return encodePng(pixels, size.width, size.height);
}

std::vector<Index> rescaled(std::span<const Index> positions, Index from, Index to) {
    std::vector<Index> moved;
    for (const Index position : positions)
        moved.push_back(spread(position, from, to));
    return moved;
}

Rendition labelOverlay(const Inspection& labels, Index item) {
    const ImageView& view = labels.view;
    const Index channel = view.items() == 1 ? std::min(item, view.channels() - 1) : 0;
    return {view.item(std::min(item, view.items() - 1)), Rendition::Kind::Labels, {channel}};
}

Rendition maskOverlay(const Tensor& alignedMask, double real, const Axes& axes, Index item) {
    Rendition rendition{viewOf(alignedMask, axes).item(item), Rendition::Kind::Palette, {0}};
    rendition.palette.assign(256, colourOf(255, 150, 0));
    rendition.palette[static_cast<std::size_t>(std::clamp(real, 0.0, kWhite))] = labelColour(0);
    return rendition;
}

} // namespace ti
