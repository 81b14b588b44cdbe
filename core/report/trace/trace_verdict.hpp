#pragma once

#include "core/report/trace/step_words.hpp"

/// What is said of a trace as a whole, and which of its steps are worth showing.
namespace ti {

/// That of the first problem, or else what the image ends as.
[[nodiscard]] VerdictWords verdictOf(const Trace& trace);
/// What ended the run, what was and was not checked, and what the recorder has to say.
[[nodiscard]] std::vector<CheckLine> checklistOf(const Trace& trace);
/// Those that show something that no earlier one does, with the one to open on first.
[[nodiscard]] std::vector<Index> tellingPasses(const Trace& trace);
/// The steps with a problem, the first problem first, and each line only in the first pass that has it.
[[nodiscard]] std::vector<Index> tellingProblems(const Trace& trace);

} // namespace ti
