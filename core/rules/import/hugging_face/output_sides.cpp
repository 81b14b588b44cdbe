#include "core/rules/import/hugging_face/output_sides.hpp"

#include "core/base/error.hpp"

#include <cmath>

namespace ti {
namespace {

/// The long side is computed from a rounded short one, so it misses `longest_edge` by up to half the aspect ratio.
/// This covers images 32 times as long as they are wide.
constexpr Index kLongEdgeSlack = 16;

/// A size in any of the forms that configs use. A member is 0 if it is absent.
struct StatedSize {
    Index height = 0;
    Index width = 0;
    Index shortest = 0;
    Index longest = 0;
    Index mostHeight = 0;
    Index mostWidth = 0;
    Index number = 0; ///< A single number, which means a square or the short side, depending on the class.

    [[nodiscard]] bool hasSides() const { return height > 0 && width > 0; }
    [[nodiscard]] Index onlyEdge() const { return shortest > 0 ? shortest : std::max(number, longest); }
};

StatedSize statedSize(Config& config, const std::string& key) {
    const Json size = config.take(key);
    if (size.is_null())
        return {};
    if (size.is_array() && size.size() == 2)
        return {.height = sideOf(size[0], key), .width = sideOf(size[1], key)};
    if (!size.is_object())
        return {.number = sideOf(size, key)};
    const auto side = [&](const char* name) {
        return size.value(name, Json()).is_null() ? 0 : sideOf(size[name], key);
    };
    return {.height = side("height"),
            .width = side("width"),
            .shortest = side("shortest_edge"),
            .longest = side("longest_edge"),
            .mostHeight = side("max_height"),
            .mostWidth = side("max_width")};
}

OutputSides fixedSides(Index height, Index width) {
    return {.height = SizeRange::exactly(height), .width = SizeRange::exactly(width)};
}

/// The fixed sides that a size gives, where a single edge means a square. Returns nothing for an empty size.
std::optional<OutputSides> sidesSetTo(const StatedSize& size) {
    if (size.hasSides())
        return fixedSides(size.height, size.width);
    if (const Index edge = size.onlyEdge(); edge > 0)
        return fixedSides(edge, edge);
    return std::nullopt;
}

/// The short side reaches `shortest` unless the long one reaches `longest` first.
OutputSides sidesWithin(Index shortest, Index longest) {
    const Index least = std::max<Index>(std::min(shortest, longest - kLongEdgeSlack), 0);
    return {.longSide = {least, longest + kLongEdgeSlack}};
}

OutputSides resizedTo(StatedSize size, Config& config) {
    if (size.number > 0 && config.flag("default_to_square"))
        return fixedSides(size.number, size.number);
    if (size.number > 0) {
        size.shortest = size.number;
        size.longest = statedSize(config, "max_size").number;
    }
    if (size.longest > 0)
        return sidesWithin(size.shortest > 0 ? size.shortest : size.longest, size.longest);
    if (size.shortest > 0)
        return {.height = {.least = size.shortest}, .width = {.least = size.shortest}};
    if (size.mostHeight > 0 && size.mostWidth > 0) {
        // The side that reaches its maximum is truncated, and so may be one pixel short of it.
        const Index reached = std::min(size.mostHeight, size.mostWidth) - 1;
        return {.height = {1, size.mostHeight}, .width = {1, size.mostWidth}, .longSide = {.least = reached}};
    }
    return size.hasSides() ? fixedSides(size.height, size.width) : OutputSides{};
}

OutputSides eachSideResizedTo(const StatedSize& size, Config& config) {
    if (size.shortest == 0 || size.longest == 0)
        return resizedTo(size, config);
    const SizeRange sides{size.shortest, std::max(size.shortest, size.longest)};
    return {.height = sides, .width = sides};
}

OutputSides resizedLikeCoco(const StatedSize& size) {
    constexpr Index kCocoShort = 800;
    constexpr Index kCocoLong = 1333;
    const Index shortest = std::max(size.number, size.shortest);
    return shortest > 0 ? sidesWithin(shortest, shortest * kCocoLong / kCocoShort) : OutputSides{};
}

OutputSides resizedToPatches(const StatedSize& size, Config& config) {
    const std::optional<OutputSides> target = sidesSetTo(size);
    if (!target)
        return {};
    const double multiple = config.positive("ensure_multiple_of").value_or(1);
    const auto rounded = [&](Index side) {
        // A multiple below 1 changes no whole number. A tie goes to the even multiple, as in Python.
        const double step = std::max(multiple, 1.0);
        return static_cast<Index>(std::nearbyint(static_cast<double>(side) / step) * step);
    };
    if (!config.flag("keep_aspect_ratio"))
        return fixedSides(rounded(target->height.least), rounded(target->width.least));
    // One side reaches its target, but which one depends on the image, and rounding may make it a pixel shorter.
    return {.longSide = {.least = rounded(std::min(target->height.least, target->width.least) - 1)}};
}

OutputSides resizedAsLine(const StatedSize& size, Config& config) {
    const std::optional<OutputSides> target = sidesSetTo(size);
    if (!target)
        return {};
    const std::optional<OutputSides> padded =
        config.flag("do_pad") ? sidesSetTo(statedSize(config, "pad_size")) : std::nullopt;
    if (!padded)
        return {.height = target->height};
    // A text line is padded only if it is smaller than `pad_size`.
    return {.height = SizeRange::between(target->height.least, padded->height.least),
            .width = {.least = padded->width.least}};
}

OutputSides sidesRoundedUp(OutputSides sides, Index divisor) {
    for (SizeRange* range : {&sides.height, &sides.width, &sides.longSide})
        for (Index* end : {&range->least, &range->most})
            if (*end != SizeRange::kUnbounded)
                *end = (*end + divisor - 1) / divisor * divisor;
    return sides;
}

OutputSides sidesRoundedDown(OutputSides sides, Index divisor) {
    sides.longSide.least -= sides.longSide.least % divisor;
    return sides;
}

OutputSides shortSideResizedTo(StatedSize size, Config& config) {
    size.longest = 0;
    return resizedTo(size, config);
}

OutputSides squareOfHeight(const StatedSize& size, const OutputSides& before) {
    const SizeRange height = sidesSetTo(size).value_or(before).height;
    return {.height = height, .width = height};
}

OutputSides afterSizeStep(const SizeStep& step, const OutputSides& before, Config& config) {
    using enum SizeStep::Action;
    const auto size = [&] { return statedSize(config, step.key); };
    const auto divisor = [&] { return std::max<Index>(std::llround(config.positive(step.key).value_or(1)), 1); };
    switch (step.action) {
    case Resize: return config.take(step.key).is_null() ? before : resizedTo(size(), config);
    case ResizeShortSide: return shortSideResizedTo(size(), config);
    case ResizeEachSide: return eachSideResizedTo(size(), config);
    case ResizeLikeCoco: return resizedLikeCoco(size());
    case ResizeToPatches: return resizedToPatches(size(), config);
    case ResizeLine: return resizedAsLine(size(), config);
    case Set: return sidesSetTo(size()).value_or(before);
    case SetWidthFirst: {
        OutputSides sides = sidesSetTo(size()).value_or(before);
        if (config.take(step.key).is_array())
            std::swap(sides.height, sides.width);
        return sides;
    }
    case SetToHeight: return squareOfHeight(size(), before);
    case RoundUp: return sidesRoundedUp(before, divisor());
    case RoundDown: return sidesRoundedDown(before, divisor());
    case Unmodelled: break;
    }
    return {};
}

} // namespace

OutputSides outputSides(std::span<const SizeStep> steps, Config& config) {
    OutputSides sides;
    for (const SizeStep& step : steps)
        if (std::ranges::all_of(step.flags, [&](const std::string& flag) { return config.flag(flag); }))
            sides = afterSizeStep(step, sides, config);
    return sides;
}

} // namespace ti
