#pragma once

#include "core/report/trace/step_words.hpp"

/// What is said of a trace as a whole, and which of its steps are worth showing.
namespace ti {

/// The verdict on the first problem, or else a description of the final image.
[[nodiscard]] VerdictWords verdictOf(const Trace& trace);
/// What ended the run, what was and was not checked, and the recorder's notes.
[[nodiscard]] std::vector<CheckLine> checklistOf(const Trace& trace);
/// The passes that show something that no earlier pass does, with the main step's pass first.
[[nodiscard]] std::vector<Index> distinctPasses(const Trace& trace);
/// The steps with a problem, the first problem first, and each line only in the first pass that has it.
[[nodiscard]] std::vector<Index> distinctProblemSteps(const Trace& trace);

} // namespace ti
