#pragma once

#include "core/diagnose/engine/sample_case.hpp"

namespace ti {

/// Checks each entry except the `shown` ones on its own. The kind of such an entry is only a guess, so it is checked
/// only for NaN and Inf, unless it is clearly a photo or a label map.
void judgeOtherEntries(const Sample& sample, const std::vector<const Entry*>& shown, SampleCase& whole,
                       const Control& control);

} // namespace ti
