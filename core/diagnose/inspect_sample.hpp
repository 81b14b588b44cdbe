#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {

/// Inspects the sample's main entry according to its kind, and as many other entries as `reach` includes. `plain` is
/// the main entry with the layout that its shape suggests.
[[nodiscard]] Inspection collectSampleEvidence(const Sample& sample, const InterpretedTensor& plain, Reach reach,
                                               const Goal& goal, const Control& control);

} // namespace ti
