#pragma once

#include "core/meaning/kinds/top_classes.hpp"
#include "core/model/model.hpp"

namespace ti {

/// What a model gives for one picture.
struct Answer {
    TopClasses classes; ///< For a classifier, with scores from 0 to 1.
    /// For an output that is a picture or has a score for each class and pixel, as (channels, height, width). The best
    /// class stands for the scores.
    std::optional<Tensor> map;
    bool mapHoldsIds = false;
    std::vector<Tensor> outputs;

    [[nodiscard]] static Answer of(std::vector<Tensor> outputs, const Tensor& input, const InputForm& form);
};

/// Runs the model on one picture's values as they are.
[[nodiscard]] Answer answerTo(const ImageView& values, const Model& model, const Control& control);

/// How one answer differs from another.
struct AnswerChange {
    bool isSame = false;
    /// The share of a map's pixels with another class, or else the size of the outputs' difference against their own.
    std::optional<double> share;

    [[nodiscard]] static AnswerChange between(const Answer& a, const Answer& b);
};

} // namespace ti
