#pragma once

#include "core/base/control.hpp"
#include "core/tensor/image_view.hpp"

#include <functional>

namespace ti {

/// One unit of parallel work in a pass over a view: several whole items, or a region of one item.
struct Tile {
    Index firstItem = 0;
    Index endItem = 0;
    Rect region;
};

/// Cuts a view into tiles in memory order. The tiles depend only on the view's shape, so sums come out the same on any
/// machine.
[[nodiscard]] std::vector<Tile> tilesOf(const ImageView& view);

/// The index of the first element that satisfies `test`, searching in C order from the flat position `start`.
[[nodiscard]] std::optional<Shape> findFirst(const Tensor& tensor, Index start, const std::function<bool(double)>& test,
                                             const Control& control);

[[nodiscard]] std::optional<Shape> findFirstNonFinite(const Tensor& tensor, Index start, const Control& control);

} // namespace ti
