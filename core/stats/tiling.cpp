#include "core/stats/tiling.hpp"

#include <algorithm>
#include <cmath>

namespace ti {

std::vector<Tile> tilesOf(const ImageView& view) {
    // A tile with fewer elements than this is not worth waking a thread for.
    constexpr Index kSmallestTile = 1 << 18;
    // Each tile keeps partial results for each channel, so these two limits bound the memory use.
    constexpr Index kMostTiles = 1024;
    constexpr Index kMostPartialResults = 1 << 18;
    const Index items = view.items();
    std::vector<Tile> tiles;
    if (items * view.itemSize() == 0)
        return tiles;
    const Index wanted = std::clamp<Index>(kMostPartialResults / view.channels(), 2, kMostTiles);
    const Index size = std::max(kSmallestTile, items * view.itemSize() / wanted);
    if (view.itemSize() <= size) {
        const Index step = size / view.itemSize();
        for (Index first = 0; first < items; first += step)
            tiles.push_back({first, std::min(first + step, items), view.bounds()});
        return tiles;
    }
    const Index columns = std::clamp<Index>(size / view.channels(), 1, view.width());
    const Index rows = std::max<Index>(size / view.channels() / columns, 1);
    for (Index item = 0; item < items; ++item)
        for (Index top = 0; top < view.height(); top += rows)
            for (Index left = 0; left < view.width(); left += columns)
                tiles.push_back({item, item + 1, Rect{left, top, columns, rows}.intersected(view.bounds())});
    return tiles;
}

std::optional<Shape> findFirst(const Tensor& tensor, Index start, const std::function<bool(double)>& test,
                               const Control& control) {
    constexpr Index kSearchBlock = 4096;
    if (tensor.rank() == 0)
        return test(tensor.at({})) ? std::optional(Shape{}) : std::nullopt;
    std::vector<double> values(kSearchBlock);
    const Index size = tensor.size();
    for (Index flat = start; flat < size;) {
        control.throwIfCancelled();
        Shape index = unravel(flat, tensor.shape);
        const auto block = std::span(values).first(std::min(kSearchBlock, tensor.shape.back() - index.back()));
        readElements(tensor.encoding, tensor.address(index), tensor.strides.back(), block);
        if (const auto found = std::find_if(block.begin(), block.end(), std::cref(test)); found != block.end()) {
            index.back() += found - block.begin();
            return index;
        }
        flat += std::ssize(block);
    }
    return std::nullopt;
}

std::optional<Shape> findFirstNonFinite(const Tensor& tensor, Index start, const Control& control) {
    const auto isNonFinite = [&](double value) { return !std::isfinite(value) && !tensor.isMasked(value); };
    return findFirst(tensor, start, isNonFinite, control);
}

} // namespace ti
