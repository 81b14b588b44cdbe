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
    bool isGuess = false;       ///< From the names of entries, which do not show what is done with them.
    bool movesChannels = false; ///< It may reorder them too, so that its constants say nothing of the input's order.
};

/// What was read from a model's files, before any of it is weighed.
struct ModelClues {
    std::vector<Statement> statements; ///< The first that gives a recipe or an order counts.
    std::optional<BuiltInScaling> builtIn;
    std::optional<CalibratedRange> range;
    /// These two are in terms of the model's input. The second has the statistics, if a BatchNorm has kept any.
    std::optional<Stem> stem;
    std::optional<Stem> measured;
    bool showsGain = false; ///< Whether the stem's output goes on at the size that it has.
};

} // namespace ti
