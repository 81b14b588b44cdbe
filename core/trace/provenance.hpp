#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// From what is known of the step before it, and from what it did.
[[nodiscard]] Provenance provenanceOf(const Trace& trace, Index number);

/// Inspects the step again with what is known of it, sets `judged`, and holds that to the model if there is one.
void inspectWithProvenance(Step& step, const FedModel* model, const Control& control);

} // namespace ti
