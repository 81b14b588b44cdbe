#pragma once

#include "core/model/evidence/calibrated_range.hpp"
#include "core/model/stem.hpp"

namespace ti {

/// What a model or its config says outright.
struct Statement {
    std::string sentence;
    std::optional<Recipe> recipe;
    ChannelOrder order = ChannelOrder::Unknown;
};

/// A scaling that the model gives its input before the first layer.
struct BuiltInScaling {
    Scaling scaling;            ///< In the units of the input, whatever those are.
    std::string source;         ///< To start a sentence: "Its graph".
    double confidence = 1;      ///< Less if it is guessed from the names of entries.
    bool movesChannels = false; ///< It may reorder them too, so that its constants say nothing of the input's order.

    [[nodiscard]] bool isGuess() const { return confidence < 1; }
};

/// What was read from a model's files, before any of it is weighed.
struct ModelClues {
    std::vector<Statement> statements; ///< The first that gives a recipe or an order counts.
    std::optional<BuiltInScaling> builtIn;
    std::optional<CalibratedRange> range;
    /// These two are in terms of the model's input. The second has the statistics, if a BatchNorm has kept any.
    std::optional<Stem> stem;
    std::optional<Stem> measured;
    bool showsGain = false;             ///< Whether the stem's output goes on at the size that it has.
    bool standardizesEachImage = false; ///< By the image's own mean and std, before the first layer.
    /// The statements are those of the architecture's usual weights, which these may not be. timm gives every model
    /// such a config.
    bool statesOnlyDefaults = false;
};

} // namespace ti
