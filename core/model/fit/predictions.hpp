#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/run/answer.hpp"

namespace ti {

/// What a model answers to one image, and to a second version of it.
struct Predictions {
    std::optional<Index> item; ///< Nothing for the only one.
    bool wasReshaped =
        false; ///< The model does not take the tensor's shape, and was given its image in one that it does.
    std::optional<Answer> first;
    std::optional<Answer> second;
    bool hasTwoInputs = false; ///< Otherwise there was nothing to fix, or nothing that could be.
    std::string problem;       ///< Why the model gave no answer, if it gave none.
    std::shared_ptr<const ClassNames> classNames;

    /// Nothing unless there are two answers.
    [[nodiscard]] std::optional<AnswerChange> change() const;
    /// Its name, or else "class 281" or "output 2".
    [[nodiscard]] std::string classTitle(Index id) const;
};

/// To an item as it is, and then with its faults undone and fitted to the model. An image file has only the second.
/// These are empty for a model that cannot be run, and for a tensor that is no image.
[[nodiscard]] Predictions predictFix(const Inspection& inspection, Index item, const Model& model,
                                     const Control& control);
/// To the image that an item would be, were its pixels in this order, or once they are scaled by this recipe.
[[nodiscard]] Predictions predictUnder(ChannelOrder stored, const Inspection& inspection, Index item,
                                       const Model& model, const Control& control);
[[nodiscard]] Predictions predictUnder(const Recipe& recipe, const Inspection& inspection, Index item,
                                       const Model& model, const Control& control);
/// To other values of the inspected tensor, such as those of another layout, as they are.
[[nodiscard]] Predictions predictFor(const ImageView& values, const Inspection& inspection, const Model& model,
                                     const Control& control);
/// To an item of A and of B, each as it is. An image file is first prepared as the model wants.
[[nodiscard]] Predictions predictPair(const Inspection& a, const Inspection& b, Index item, const Model& model,
                                      const Control& control);

} // namespace ti
