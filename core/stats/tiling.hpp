#pragma once

#include "core/base/control.hpp"
#include "core/tensor/image_view.hpp"

#include <functional>

namespace ti {

/// A share of a pass over a view: several whole items, or a region of one.
struct Tile {
    Index firstItem = 0;
    Index endItem = 0;
    Rect region;
};

/// Cuts a view into tiles in memory order. They depend on its shape alone, so sums come out the same on any machine.
[[nodiscard]] std::vector<Tile> tilesOf(const ImageView& view);

/// The first element in C order, from flat position `start` on, that satisfies `test`.
[[nodiscard]] std::optional<Shape> findFirst(const Tensor& tensor, Index start, const std::function<bool(double)>& test,
                                             const Control& control);

[[nodiscard]] std::optional<Shape> findFirstNonFinite(const Tensor& tensor, Index start, const Control& control);

} // namespace ti
