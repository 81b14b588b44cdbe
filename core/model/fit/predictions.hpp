#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/run/prediction.hpp"

namespace ti {

/// A model's predictions for one image and for a second version of it.
struct Predictions {
    std::optional<Index> item; ///< Nothing if the tensor has only one item.
    bool wasReshaped = false;  ///< The image had to be rearranged or resized, since the model does not take its shape.
    std::optional<Prediction> first;
    std::optional<Prediction> second;
    bool hasTwoInputs = false; ///< False if there was nothing to fix, or no fix was possible.
    std::string problem;       ///< Why the model could not be run; empty if it ran.
    std::shared_ptr<const ClassNames> classNames;

    /// Nothing unless there are two predictions.
    [[nodiscard]] std::optional<PredictionChange> change() const;
    /// The class name, or else "class 281" or "output 2".
    [[nodiscard]] std::string classTitle(Index id) const;
};

/// Predicts for an item as it is, and again after fixing it and fitting it to the model. An image file gets only the
/// second prediction. All these functions give none if the model cannot be run or the tensor is not an image.
[[nodiscard]] Predictions predictFix(const Inspection& inspection, Index item, const Model& model,
                                     const Control& control);
/// Predicts for an item, assuming that it is stored in this channel order, or after applying this recipe.
[[nodiscard]] Predictions predictUnder(ChannelOrder stored, const Inspection& inspection, Index item,
                                       const Model& model, const Control& control);
[[nodiscard]] Predictions predictUnder(const Recipe& recipe, const Inspection& inspection, Index item,
                                       const Model& model, const Control& control);
/// Predicts for other values of the inspected tensor, such as those of another layout, without changing them.
[[nodiscard]] Predictions predictFor(const ImageView& values, const Inspection& inspection, const Model& model,
                                     const Control& control);
/// Predicts for an item of A and of B, unchanged. An image file is first preprocessed for the model.
[[nodiscard]] Predictions predictPair(const Inspection& a, const Inspection& b, Index item, const Model& model,
                                      const Control& control);

} // namespace ti
