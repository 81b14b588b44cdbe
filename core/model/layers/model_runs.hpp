#pragma once

#include "core/model/layers/model_comparison.hpp"

namespace ti {

/// One image for two models.
struct ModelInput {
    std::string name;
    ImageView image;
    bool isPhoto = false; ///< It has RGB levels, and has yet to be normalized. Otherwise it is fed as it is.
};

/// Images that are read one at a time, so that any number of them fits in memory.
struct ModelInputs {
    Index count = 0;
    std::function<ModelInput(Index)> read;

    [[nodiscard]] static ModelInputs ofBundledPhotos();
};

/// Runs both models on every input, and compares their layers on the first input for which their answers differ.
[[nodiscard]] ModelComparison compareModels(const Model& a, const Model& b, const ModelInputs& inputs,
                                            const Control& control);

} // namespace ti
