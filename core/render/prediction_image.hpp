#pragma once

#include "core/compare/comparison.hpp"
#include "core/model/run/prediction.hpp"
#include "core/render/layers.hpp"

namespace ti {

/// A prediction that is an image or a map of classes; nothing for any other.
[[nodiscard]] std::optional<Rendition> renditionOf(const Prediction& prediction);

/// Draws one item's detections on an image, which shows the whole of an input of the size `input`.
void addDetections(Layers& layers, const Detections& detections, Index item, Sides input, const ClassNames* names,
                   double leastScore);
/// Whether a prediction can be drawn on its input, as detections and a map of classes can.
[[nodiscard]] bool liesOnInput(const Prediction& prediction);
void addPrediction(Layers& layers, const Prediction& prediction, const ClassNames* names, double leastScore);

/// The detections of A and of B on a blank input, with those that only one side has in another colour.
[[nodiscard]] std::array<Layers, 2> matchedDetections(const Comparison& comparison, Index item, double leastScore);

} // namespace ti
