#include "core/compare/search/repeated_border.hpp"

namespace ti {
namespace {

/// The row at which the picture starts, if those above it repeat it. `height` is about the picture's.
std::optional<Index> firstRowNear(const ImageView& item, Index near, Index height, op::PadMode mode) {
    constexpr Index kSampledColumns = 32;
    const auto repeatsFrom = [&](Index top) {
        // Further up, the mirror image depends on where the picture ends, which is not known yet.
        for (Index y = std::max<Index>(top - height / 2, 0); y < top; ++y) {
            const Index from = top + op::paddedFrom(y - top, item.height() - top, mode);
            for (Index number = 0; number < kSampledColumns; ++number)
                if (const Index x = spread(number, kSampledColumns, item.width());
                    item.at(0, y, x) != item.at(0, from, x))
                    return false;
        }
        return true;
    };
    if (near == 0)
        return 0;
    // The fit misses an edge by a pixel or two, and more often to the inside.
    for (const Index top : {near, near - 1, near + 1, near - 2, near + 2})
        if (top > 0 && top < item.height() - 1 && repeatsFrom(top))
            return top;
    return std::nullopt;
}

} // namespace

std::optional<RepeatedBorder> findRepeatedBorder(const ImageView& item, const Rect& near) {
    const ImageView columns = oriented(item, {.transposed = true});
    const auto fromTheEnd = [](const ImageView& view) { return oriented(view, {.mirrorRows = true}); };
    for (const op::PadMode mode : {op::PadMode::Reflect, op::PadMode::Symmetric, op::PadMode::Edge}) {
        const auto top = firstRowNear(item, near.top, near.height, mode);
        const auto bottom = firstRowNear(fromTheEnd(item), item.height() - near.bottom(), near.height, mode);
        const auto left = firstRowNear(columns, near.left, near.width, mode);
        const auto right = firstRowNear(fromTheEnd(columns), item.width() - near.right(), near.width, mode);
        if (!top || !bottom || !left || !right)
            continue;
        const Rect content{*left, *top, item.width() - *left - *right, item.height() - *top - *bottom};
        if (!content.empty())
            return RepeatedBorder{content, mode};
    }
    return std::nullopt;
}

} // namespace ti
