#pragma once

#include "core/trace/trace.hpp"

/// A finding's own fix repairs the resulting tensor. A trace knows the line that went wrong, so it corrects that line.
namespace ti {

/// The finding of a detector, blamed on this step, with a fix for the step's line.
[[nodiscard]] Finding withFixForLine(Finding finding, const Trace& trace, Index number);

/// Blames the step that scaled the model's input differently from `wanted`. If a step is only missing, the finding
/// stays where it is, since the call of the model is the place to add it.
void moveToScalingStep(Finding& finding, const Recipe& wanted, const Trace& trace, Index fed);

} // namespace ti
