#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Scans every element, completes the interpretation, and runs the detectors. Other sources can then add evidence.
[[nodiscard]] Inspection collectEvidence(const InterpretedTensor& tensor, const Goal& goal, const Control& control);
/// Turns the evidence into the verdict.
void resolve(Inspection& inspection);
/// Both steps, for a tensor that is judged on its own.
[[nodiscard]] Inspection inspect(const InterpretedTensor& tensor, const Goal& goal = {}, const Control& control = {});

/// A fast approximation for drawing a large tensor: only the first item is diagnosed, subsampled if it is large. The
/// statistics and findings are therefore not those of the whole tensor.
[[nodiscard]] Inspection quickInspectionOf(const InterpretedTensor& tensor);

} // namespace ti
