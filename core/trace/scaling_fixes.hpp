#pragma once

#include "core/trace/trace.hpp"

/// A finding's own fix mends the result. Where the step that went wrong is known, these have it not go wrong.
namespace ti {

/// Whether a line through the values can bring it about, and a later one can mend it.
[[nodiscard]] bool isOfScaling(FindingId id);

/// As in `x - mean / std`. The values alone could be those of a dark image, but the measured scaling cannot.
[[nodiscard]] std::optional<Problem> findMeanAboveWhite(const Trace& trace, Index number);

[[nodiscard]] Problem withFixForLine(const Finding& finding, const Trace& trace, Index number);

/// The step that scaled a model's input otherwise than `wanted`, with the problem for it. Nothing if a step is only
/// missing, since the model's own line is then the place to add it.
[[nodiscard]] std::optional<std::pair<Index, Problem>> atScalingStep(const Finding& misfit, const Recipe& wanted,
                                                                     const Trace& trace, Index fed);

} // namespace ti
