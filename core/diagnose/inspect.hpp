#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Scans every element, completes the interpretation, and runs the detectors. Other sources can then add evidence.
[[nodiscard]] Inspection collectEvidence(const InterpretedTensor& tensor, const Goal& goal, const Control& control);
/// Turns the evidence into the verdict.
void resolve(Inspection& inspection);
/// Both steps, for a tensor that is judged on its own.
[[nodiscard]] Inspection inspect(const InterpretedTensor& tensor, const Goal& goal = {}, const Control& control = {});

/// Enough to draw a large tensor at once: the diagnosis of one item, thinned if need be, standing for the whole.
/// Its figures and findings are not the tensor's.
[[nodiscard]] Inspection glanceAt(const InterpretedTensor& tensor);

} // namespace ti
