#pragma once

#include "core/model/evidence/beliefs.hpp"
#include "core/model/stem.hpp"

namespace ti {

/// What the BatchNorm after the first layer remembers of the input in training.
struct TrainingInput {
    Triple means{};
    /// What 0..255 pixels were divided by, if they had the contrast of ordinary photos.
    double deviation = 0;
    /// How far the filters' means are from what `means` would give, in their own standard deviations.
    double misfit = 0;
    /// The standard error of the first mean less the third, in levels.
    double hueError = 0;
    Index channels = 3;

    /// Nothing unless the statistics are those of these very filters.
    [[nodiscard]] static std::optional<TrainingInput> of(const Stem& stem);

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    /// The constants that would make the training images as bright as ordinary photos.
    [[nodiscard]] Scaling measuredScaling() const;
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
