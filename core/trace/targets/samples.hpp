#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// Fills in `trace.samples`: checks each sample's targets against its image, and gives its steps their overlays.
void followTargets(Trace& trace, const Control& control);

/// Numbers the passes. The steps of one sample share a pass, and so do all that descend from one image.
void numberPasses(Trace& trace);

} // namespace ti
