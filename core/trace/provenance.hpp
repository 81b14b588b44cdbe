#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// Derives a step's provenance from that of the step before it, and from what the step did.
[[nodiscard]] Provenance provenanceOf(const Trace& trace, Index number);

/// Inspects the step again with its provenance, sets `judged`, and checks that against the model if there is one.
void inspectWithProvenance(Step& step, const TracedModel* model, const Control& control);

} // namespace ti
