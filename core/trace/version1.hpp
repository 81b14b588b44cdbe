#pragma once

#include "core/trace/recording.hpp"

namespace ti {

/// Version 1 of the trace format did not record calls or random draws. This infers them from a step's code and names.
void inferFactsOfVersion1(RecordedStep& step);

} // namespace ti
