#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// What the detectors of samples find in the targets that a trace's datasets return, each at its target's step.
[[nodiscard]] std::vector<Finding> findInSamples(const Trace& trace, const Control& control);

} // namespace ti
