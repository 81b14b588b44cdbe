#pragma once

#include "core/diagnose/engine/sample_case.hpp"

namespace ti {

/// Adds what is wrong in each entry but the `shown` ones, taken on its own. What an unfamiliar entry holds is only a
/// guess, so it is searched for NaN and Inf alone, unless it is evidently a photo or a label map.
void judgeOtherEntries(const Sample& sample, const std::vector<const Entry*>& shown, SampleCase& whole,
                       const Control& control);

} // namespace ti
