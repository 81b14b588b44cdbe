#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// One thing that a step did, in full and for a caption.
struct Effect {
    std::string words;
    std::string brief;

    explicit Effect(const std::string& both) : words(both), brief(both) {}
    Effect(std::string inFull, std::string briefly) : words(std::move(inFull)), brief(std::move(briefly)) {}
};

/// At least one effect, with the most informative first.
[[nodiscard]] std::vector<Effect> effectsOf(const Trace& trace, const Step& step);

/// For a step that is not an image: a table, a prediction, a loss or an optimizer.
[[nodiscard]] Effect effectOfOtherStep(const Trace& trace, const Step& step);

} // namespace ti
