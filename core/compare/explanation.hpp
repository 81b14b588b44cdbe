#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// Puts the chain into words: the causes with what each leaves, the summary, the action and the pipeline's code.
void explain(Comparison& comparison, Tolerance tolerance);

/// Nothing unless A is an 8-bit picture from which the chain reproduces B.
[[nodiscard]] std::optional<PipelineCode> pipelineCodeOf(const Comparison& comparison);

} // namespace ti
