#pragma once

#include "core/render/layers.hpp"

namespace ti {

/// Images of one size in a grid. Tiles are made only as they are drawn, so there may be any number.
class ContactSheet {
public:
    using TileMaker = std::function<Layers(Index)>;

    /// `columns` of 0 makes the grid a little wider than high.
    ContactSheet(Index count, TileMaker maker, Index columns = 0);

    [[nodiscard]] Index count() const { return m_count; }
    [[nodiscard]] Rect bounds() const;
    [[nodiscard]] Rect rectOf(Index tile) const;
    [[nodiscard]] Layers tile(Index number) const { return number == 0 ? m_first : m_maker(number); }
    /// The tile under a pixel, returned as `item`, and the position within that tile.
    [[nodiscard]] std::optional<Position> hit(Index x, Index y) const;

    /// Draws like `Rendition::draw`. The positions must be ascending, and the gaps between tiles are left untouched.
    void draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride,
              const Control& control = {}) const;
    /// The figures of all tiles, in the sheet's own pixels.
    [[nodiscard]] std::vector<Figure> figures() const;
    /// Encodes the sheet and its figures as a PNG, with `scale` pixels for each element.
    [[nodiscard]] std::string png(const Control& control, double scale = 1) const;

private:
    Index m_count;
    TileMaker m_maker;
    Layers m_first;
    Index m_columns;
    Index m_gap;
};

/// Maps positions along a side of `from` elements to a side of `to` elements.
[[nodiscard]] std::vector<Index> rescaled(std::span<const Index> positions, Index from, Index to);

/// Encodes one image as a PNG, at one pixel for each element unless a side would then exceed `longestSide`.
[[nodiscard]] std::string pngOf(const Layers& layers, Index longestSide = std::numeric_limits<Index>::max());

} // namespace ti
