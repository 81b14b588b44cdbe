#pragma once

#include "core/model/layers/model_comparison.hpp"

namespace ti {

/// One image for two models.
struct PairInput {
    std::string name;
    ImageView image;
    bool isPhoto = false; ///< It has RGB levels, and has yet to be normalized. Otherwise it is fed as it is.
};

/// Images that are read one at a time, so that any number of them fits in memory.
struct PairInputs {
    Index count = 0;
    std::function<PairInput(Index)> read;

    [[nodiscard]] static PairInputs ofBundledPhotos();
};

/// Runs both models on every input, and compares their layers on the first input for which their answers differ.
[[nodiscard]] ModelComparison compareModels(const Model& a, const Model& b, const PairInputs& inputs,
                                            const Control& control);

} // namespace ti
