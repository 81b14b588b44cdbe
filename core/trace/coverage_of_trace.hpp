#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// Records what the trace has judged, and what it has not kept or does not follow.
void recordCoverage(Trace& trace);

} // namespace ti
