#include "core/compare/search/repeated_border.hpp"

#include "core/meaning/texture.hpp"
#include "core/stats/moments.hpp"

namespace ti {
namespace {

constexpr Index kSampledColumns = 32;

/// The mean absolute difference between row `y` and another row, or the top left pixel if no row is given.
double gapOfRow(const ImageView& item, Index y, std::optional<Index> other) {
    double sum = 0;
    for (Index number = 0; number < kSampledColumns; ++number) {
        const Index x = spread(number, kSampledColumns, item.width());
        sum += std::abs(item.at(0, y, x) - (other ? item.at(0, *other, x) : item.at(0, 0, 0)));
    }
    return sum / kSampledColumns;
}

/// Whether the rows above `top` are padding in this mode. They must fit it far better than the image's own rows do.
bool repeatsAbove(const ImageView& item, Index top, op::PadMode mode) {
    constexpr Index kMostRows = 6;
    // Rows of a real image give a ratio of about 1. These limits leave room for noise.
    constexpr double kRepeating = 0.4;
    constexpr double kFlat = 0.2;
    if (mode == op::PadMode::Constant)
        return std::max({gapOfRow(item, 0, {}), gapOfRow(item, top / 2, {}), gapOfRow(item, top - 1, {})}) <
               kFlat * gapOfRow(item, top, {});
    if (mode == op::PadMode::Edge)
        return std::max(gapOfRow(item, 0, top), gapOfRow(item, top - 1, top)) <
               kRepeating * gapOfRow(item, top, top + 1);
    double error = 0;
    double nextBest = 0;
    // Only the nearest rows are used, since wide padding may be reflected again at the image's far end.
    for (Index y = std::max<Index>(top - kMostRows, 0); y < top; ++y) {
        const Index from = top + op::paddedFrom(y - top, item.height() - top, mode);
        error += gapOfRow(item, y, from);
        nextBest += gapOfRow(item, y, from + 1);
    }
    return error < kRepeating * nextBest;
}

/// The height of the padding at the top in this mode, or 0 if there is none.
Index repeatedRows(const ImageView& item, op::PadMode mode) {
    // Fewer rows can match by chance.
    constexpr Index kFewestRows = 3;
    // Search outwards from the centre, since wide padding contains further axes of reflection.
    for (Index top = item.height() / 2 - kSmallestImage / 2; top >= kFewestRows; --top)
        if (repeatsAbove(item, top, mode))
            return top;
    return 0;
}

std::vector<double> meanOutside(const ImageView& item, const Rect& content) {
    std::vector<double> fill;
    for (Index c = 0; c < item.channels(); ++c) {
        Moments values;
        for (Index pixel = 0; pixel < item.pixels(); ++pixel)
            if (!content.contains(pixel % item.width(), pixel / item.width()))
                values.add(item.at(c, pixel / item.width(), pixel % item.width()));
        fill.push_back(values.mean);
    }
    return fill;
}

constexpr std::array kPadModes{op::PadMode::Constant, op::PadMode::Edge, op::PadMode::Reflect, op::PadMode::Symmetric};

/// Four views of the item, with its left, top, right and bottom side at the top.
std::array<ImageView, 4> sidesOf(const ImageView& item) {
    return {oriented(item, {.transposed = true}), item, oriented(item, {.transposed = true, .mirrorRows = true}),
            oriented(item, {.mirrorRows = true})};
}

RepeatedBorder borderOf(const ImageView& item, const Rect& content, op::PadMode mode) {
    return {content, mode, mode == op::PadMode::Constant ? meanOutside(item, content) : std::vector<double>{}};
}

} // namespace

std::optional<RepeatedBorder> findRepeatedBorder(const ImageView& item) {
    Rect least = item.bounds();
    op::PadMode likeliest{};
    // Edge padding partly looks like reflection too, so the mode that explains the widest border wins.
    for (const op::PadMode mode : kPadModes) {
        std::array<Index, 4> widths{};
        std::ranges::transform(sidesOf(item), widths.begin(),
                               [&](const ImageView& side) { return repeatedRows(side, mode); });
        const auto [left, top, right, bottom] = widths;
        const Rect content{left, top, item.width() - left - right, item.height() - top - bottom};
        if (content.width * content.height < least.width * least.height) {
            least = content;
            likeliest = mode;
        }
    }
    return least == item.bounds() ? std::nullopt : std::optional(borderOf(item, least, likeliest));
}

std::optional<RepeatedBorder> repeatedBorderAround(const ImageView& item, const Rect& content) {
    const std::array<ImageView, 4> sides = sidesOf(item);
    const std::array widths{content.left, content.top, item.width() - content.right(),
                            item.height() - content.bottom()};
    if (content == item.bounds() || std::min(content.width, content.height) < kSmallestImage)
        return std::nullopt;
    for (const op::PadMode mode : kPadModes) {
        const auto holds = [&](Index side) {
            return widths[side] == 0 || repeatsAbove(sides[side], widths[side], mode);
        };
        if (std::ranges::all_of(countingUp(std::ssize(sides)), holds))
            return borderOf(item, content, mode);
    }
    return std::nullopt;
}

} // namespace ti
