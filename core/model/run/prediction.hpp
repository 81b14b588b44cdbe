#pragma once

#include "core/meaning/detections/matches.hpp"
#include "core/meaning/kinds/top_classes.hpp"
#include "core/model/model.hpp"

namespace ti {

/// A model's output for one image.
struct Prediction {
    TopClasses classes;        ///< The highest scores, each from 0 to 1.
    bool isClassifier = false; ///< If false, a short vector may just as well hold angles or coordinates.
    /// An output that is an image, or the argmax of per-pixel class scores, as (channels, height, width).
    std::optional<Tensor> map;
    bool mapHoldsIds = false;
    DetectionsPtr detections;
    Sides input; ///< The size at which the model was given the image.
    std::vector<Tensor> outputs;

    [[nodiscard]] static Prediction of(std::vector<Tensor> outputs, const Tensor& input, const InputForm& form,
                                       bool hasNames);
};

/// Runs the model on one image's values as they are. `hasNames` says that its classes are known.
[[nodiscard]] Prediction predictImage(const ImageView& values, const Model& model, bool hasNames,
                                      const Control& control);

/// How one prediction differs from another.
struct PredictionChange {
    bool isSame = false;
    /// The share of a map's pixels whose class differs, or else the relative L2 difference of the outputs.
    std::optional<double> share;
    std::optional<DetectionMatches> matches;

    [[nodiscard]] static PredictionChange between(const Prediction& a, const Prediction& b);
};

} // namespace ti
