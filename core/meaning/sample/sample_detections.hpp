#pragma once

#include "core/meaning/detections/detections.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {

/// Reads the main entry as a detector's output, with its sibling entries unless only that entry is asked for. A list of
/// such groups of entries is a batch. Null if they are not a known head.
[[nodiscard]] DetectionsPtr detectionsIn(const Sample& sample, const InterpretedTensor& plain, Reach reach,
                                         const Control& control);

} // namespace ti
