#include "core/meaning/border.hpp"

#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// How many rows at the top hold only `fill`; 0 unless the image starts abruptly below them.
Index filledRows(const ImageView& item, const std::vector<double>& fill) {
    // Padding ends in a straight edge. A dark image may still match a black fill in much of its first row.
    constexpr double kSharpEdge = 0.3;
    for (Index y = 0; y < item.height(); ++y) {
        Index differing = 0;
        for (Index x = 0; x < item.width(); ++x) {
            Index c = 0;
            while (c < item.channels() && item.at(c, y, x) == fill[c])
                ++c;
            if (c < item.channels() && y == 0)
                return 0;
            differing += c < item.channels() ? 1 : 0;
        }
        if (differing > 0)
            return static_cast<double>(differing) >= kSharpEdge * static_cast<double>(item.width()) ? y : 0;
    }
    return 0;
}

std::vector<double> pixelAt(const ImageView& item, Index y, Index x) {
    std::vector<double> pixel(item.channels());
    readElements(item.encoding, item.address(0, y, x), item.channel.stride, pixel);
    return pixel;
}

} // namespace

std::optional<Border> findBorder(const ImageView& item) {
    if (!isImageSized(item))
        return std::nullopt;
    for (const bool lastCorner : {true, false}) {
        const std::vector<double> fill =
            lastCorner ? pixelAt(item, item.height() - 1, item.width() - 1) : pixelAt(item, 0, 0);
        Rect content = item.bounds();
        // A second pass is needed, since rows are judged on the image's own width only once the side borders are gone.
        for (int pass = 0; pass < 2 && (pass == 0 || content != item.bounds()); ++pass) {
            const ImageView inner = cropped(item, content);
            const Index top = filledRows(inner, fill);
            const Index bottom = filledRows(oriented(inner, {.mirrorRows = true}), fill);
            const Index left = filledRows(oriented(inner, {.transposed = true}), fill);
            const Index right = filledRows(oriented(inner, {.transposed = true, .mirrorRows = true}), fill);
            content = {content.left + left, content.top + top, content.width - left - right,
                       content.height - top - bottom};
        }
        if (content != item.bounds() && std::min(content.width, content.height) >= kSmallestImage / 2)
            return Border{content, fill};
    }
    return std::nullopt;
}

Rect contentOf(const ImageView& item) {
    const std::optional<Border> border = findBorder(item);
    return border ? border->content : item.bounds();
}

} // namespace ti
