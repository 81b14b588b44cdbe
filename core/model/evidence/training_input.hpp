#pragma once

#include "core/model/evidence/beliefs.hpp"
#include "core/model/stem.hpp"

namespace ti {

/// The statistics of the training input, recovered from the BatchNorm that follows the first layer.
struct TrainingInput {
    Triple means{};
    /// What 0..255 pixels were divided by, if they had the contrast of ordinary photos.
    double deviation = 0;
    /// How far the filters' running means are from those that `means` predicts, in the filters' own stds.
    double fitError = 0;
    /// The standard error of the first channel's mean minus the third's, in 8-bit levels.
    double hueError = 0;
    Index channels = 3;

    /// Returns nothing unless the layer has BatchNorm statistics that fit its filters.
    [[nodiscard]] static std::optional<TrainingInput> of(const Stem& stem);

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    /// The mean and std that the training images were normalized with, if they were as bright as ordinary photos.
    [[nodiscard]] Scaling measuredScaling() const;
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
