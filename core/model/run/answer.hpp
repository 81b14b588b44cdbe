#pragma once

#include "core/meaning/kinds/top_classes.hpp"
#include "core/model/model.hpp"

namespace ti {

/// What a model gives for one image.
struct Answer {
    TopClasses classes;        ///< The highest of a list of scores, each from 0 to 1.
    bool isClassifier = false; ///< Otherwise a short list may as well be of angles or coordinates.
    /// For an output that is an image or has a score for each class and pixel, as (channels, height, width). The best
    /// class stands for the scores.
    std::optional<Tensor> map;
    bool mapHoldsIds = false;
    std::vector<Tensor> outputs;

    [[nodiscard]] static Answer of(std::vector<Tensor> outputs, const Tensor& input, const InputForm& form,
                                   bool hasNames);
};

/// Runs the model on one image's values as they are. `hasNames` says that its classes are known.
[[nodiscard]] Answer answerTo(const ImageView& values, const Model& model, bool hasNames, const Control& control);

/// How one answer differs from another.
struct AnswerChange {
    bool isSame = false;
    /// The share of a map's pixels with another class, or else the size of the outputs' difference against their own.
    std::optional<double> share;

    [[nodiscard]] static AnswerChange between(const Answer& a, const Answer& b);
};

} // namespace ti
