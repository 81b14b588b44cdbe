#pragma once

#include "core/model/evidence/calibrated_range.hpp"
#include "core/model/stem.hpp"

namespace ti {

/// A recipe or a channel order that a model or its config states explicitly.
struct Statement {
    std::string sentence;
    std::optional<Recipe> recipe;
    ChannelOrder order = ChannelOrder::Unknown;
};

/// A normalization that the model itself applies to its input, before the first layer.
struct BuiltInScaling {
    Scaling scaling;       ///< In the units of the input, whatever those are.
    std::string source;    ///< The subject of the evidence sentence, such as "Its graph".
    double confidence = 1; ///< Below 1 if the scaling is guessed from the names of entries.
    /// The model may also reorder the channels, so the constants do not show the input's order.
    bool movesChannels = false;

    [[nodiscard]] bool isGuess() const { return confidence < 1; }
};

/// The evidence that was read from a model's files, before any of it is weighed.
struct ModelClues {
    std::vector<Statement> statements; ///< The first statement that gives a recipe or an order is used.
    std::optional<BuiltInScaling> builtIn;
    std::optional<CalibratedRange> range;
    /// The first layer, with any built-in scaling folded in.
    std::optional<Stem> stem;
    std::optional<Stem> stemWithStatistics; ///< The same, if there are BatchNorm statistics for it.
    /// Whether the first layer's output is used at its own scale, with no later normalization.
    bool gainIsEvidence = false;
    bool standardizesEachImage = false; ///< The model standardizes each image by its own mean and std first.
    /// The statements describe the architecture's default weights, which may not be these weights. timm attaches such a
    /// config to every model.
    bool statesOnlyDefaults = false;
};

} // namespace ti
