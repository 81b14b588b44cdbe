#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Records what the detectors have ruled out, and what one tensor alone cannot show.
void recordCoverage(Inspection& inspection);

} // namespace ti
