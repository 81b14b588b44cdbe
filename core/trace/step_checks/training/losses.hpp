#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// Whether the step is a loss over several classes, whose target holds their ids.
[[nodiscard]] inline bool takesClassIds(const Step& step) {
    return (step.name == "cross_entropy" || step.name == "nll_loss") && step.target && !isFloat(step.target->dtype()) &&
           step.shape.size() > 1;
}

} // namespace ti
