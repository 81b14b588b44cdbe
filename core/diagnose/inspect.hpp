#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Scans every element, completes the interpretation, and runs the detectors.
[[nodiscard]] Inspection inspect(const InterpretedTensor& tensor, const Goal& goal = {}, const Control& control = {});

/// Enough to draw a large tensor at once: the diagnosis of one item, thinned if need be, standing for the whole.
/// Its figures and findings are not the tensor's.
[[nodiscard]] Inspection glanceAt(const InterpretedTensor& tensor);

} // namespace ti
