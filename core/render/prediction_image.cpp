#include "core/render/prediction_image.hpp"

#include "core/diagnose/inspect.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr Colour kSharedColour = colourOf(170, 178, 190);
constexpr Colour kUnmatchedColour = colourOf(255, 146, 43);

/// The box is cut to the input, so that it does not reach into the image beside it.
Figure figureOf(const Detection& detection, const std::string& title, Colour colour, Sides input, Sides factors) {
    const Corners inside = clippedTo(input, detection.box.uncrossed());
    return {Figure::Type::Box, scaledBox(inside, factors.width, factors.height), colour,
            fmt::format("{} {:.2f}", title, detection.score), detection.score};
}

Rendition blankImage(Sides size) {
    ImageView view = viewOfPlanes({0}, 1, 1, 1);
    view.column = {std::llround(size.width), 0};
    view.row = {std::llround(size.height), 0};
    return {.view = view,
            .kind = Rendition::Kind::Palette,
            .channels = {0},
            .palette = std::vector(256, colourOf(44, 47, 56))};
}

/// The input's size, or else one that holds all the boxes.
Sides extentOf(const Detections& a, const Detections& b) {
    if (const std::optional<Sides> known = a.input ? a.input : b.input)
        return *known;
    Sides extent;
    for (const Detections* side : {&a, &b})
        for (const std::vector<Detection>& item : side->items)
            for (const Detection& one : item)
                extent = {std::max(extent.width, one.box.right), std::max(extent.height, one.box.bottom)};
    return extent;
}

} // namespace

std::optional<Rendition> renditionOf(const Prediction& prediction) {
    if (!prediction.map)
        return std::nullopt;
    const Choices choices{.layout = Layout::CHW, .kind = prediction.mapHoldsIds ? Kind::Labels : Kind::Photo};
    return renditionOf(inspect(InterpretedTensor::of(*prediction.map, choices)), 0,
                       {.mode = prediction.mapHoldsIds ? PreviewMode::Corrected : PreviewMode::Stretched,
                        .colourMap = ColourMap::Viridis});
}

void addDetections(Layers& layers, const Detections& detections, Index item, Sides input, const ClassNames* names,
                   double leastScore) {
    const Sides factors{static_cast<double>(layers.image.view.width()) / input.width,
                        static_cast<double>(layers.image.view.height()) / input.height};
    // The best comes last, so that its label is on top.
    const std::span<const Detection> shown = detections.of(item, leastScore);
    for (auto one = shown.rbegin(); one != shown.rend(); ++one)
        layers.figures.push_back(
            figureOf(*one, detections.titleOf(*one, names), objectColour(one->id), input, factors));
}

bool liesOnInput(const Prediction& prediction) {
    return prediction.detections || prediction.mapHoldsIds;
}

void addPrediction(Layers& layers, const Prediction& prediction, const ClassNames* names, double leastScore) {
    if (!layers.image.orientation.isIdentity()) // The model was given the image as it is stored.
        return;
    if (prediction.detections)
        addDetections(layers, *prediction.detections, 0, prediction.input, names, leastScore);
    if (!prediction.map || !prediction.mapHoldsIds)
        return;
    layers.overlay = Rendition{viewOf(*prediction.map, Layout::CHW), Rendition::Kind::Labels, {0}};
    layers.overlaid.reset();
    layers.instances.clear();
}

std::array<Layers, 2> matchedDetections(const Comparison& comparison, Index item, double leastScore) {
    constexpr double kLongerSide = 640;
    const Detections& a = *comparison.a->meaning.detections;
    const Detections& b = *comparison.b->meaning.detections;
    const ClassNames* names = comparison.b->choices.classNames.get();
    const Sides extent = extentOf(a, b);
    const double scale = kLongerSide / std::max(extent.width, extent.height);
    const Rendition blank = blankImage({std::max(extent.width * scale, 1.0), std::max(extent.height * scale, 1.0)});
    std::array sides{Layers{blank}, Layers{blank}};
    const DetectionMatches matches = DetectionMatches::between(a, b, leastScore);
    const DetectionMatches::Item& own = matches.items[std::min(item, std::ssize(matches.items) - 1)];
    const auto draw = [&](std::size_t side, const Detection& one, Colour colour) {
        sides[side].figures.push_back(
            figureOf(one, (side == 0 ? a : b).titleOf(one, names), colour, extent, {scale, scale}));
    };
    for (const auto& [inA, inB] : own.both) {
        draw(0, inA, kSharedColour);
        draw(1, inB, kSharedColour);
    }
    for (const Detection& one : own.onlyA)
        draw(0, one, kUnmatchedColour);
    for (const Detection& one : own.onlyB)
        draw(1, one, kUnmatchedColour);
    return sides;
}

} // namespace ti
