#pragma once

#include "core/render/rendition.hpp"

namespace ti {

/// A picture, perhaps with ids or a mask laid over it at any size of their own.
struct Layers {
    Rendition picture;
    std::optional<Rendition> overlay;
};

/// Pictures of one size in a grid. Tiles are made only as they are drawn, so there may be any number.
class Sheet {
public:
    using TileMaker = std::function<Layers(Index)>;

    /// `columns` of 0 makes the grid a little wider than high.
    Sheet(Index count, TileMaker maker, Index columns = 0);

    [[nodiscard]] Index count() const { return m_count; }
    [[nodiscard]] Rect bounds() const;
    [[nodiscard]] Rect rectOf(Index tile) const;
    [[nodiscard]] Layers tile(Index number) const { return number == 0 ? m_first : m_maker(number); }
    /// The tile as `item`, and the place within it.
    [[nodiscard]] std::optional<Position> hit(Index x, Index y) const;

    /// As `Rendition::draw`, for ascending positions. The gaps are left as they are.
    void draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride,
              const Control& control = {}) const;
    /// One pixel for each element.
    [[nodiscard]] std::string png(const Control& control) const;

private:
    Index m_count;
    TileMaker m_maker;
    Layers m_first;
    Index m_columns;
    Index m_gap;
};

/// The positions along a side of `from` elements, moved to a side of `to`.
[[nodiscard]] std::vector<Index> rescaled(std::span<const Index> positions, Index from, Index to);

/// A label map's item as an overlay. For a stack of maps with no channel axis, `item` picks the map.
[[nodiscard]] Rendition labelOverlay(const Inspection& labels, Index item);
/// Tints whatever the mask does not mark as `real`.
[[nodiscard]] Rendition maskOverlay(const Tensor& alignedMask, double real, const Axes& axes, Index item);

} // namespace ti
