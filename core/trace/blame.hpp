#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// Adds the findings of all steps to the trace, each with the step that caused it. The steps must have been inspected.
void blameSteps(Trace& trace, const Control& control);

} // namespace ti
