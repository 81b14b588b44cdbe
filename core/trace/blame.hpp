#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// Gives each step the problems that it brought about. All else about the steps must be known.
void blameSteps(Trace& trace);

} // namespace ti
