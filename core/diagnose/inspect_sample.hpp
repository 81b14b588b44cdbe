#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/sample/images.hpp"

namespace ti {

/// Inspects the sample's main entry as the kind of thing that it is, with as much of the rest as `reach` takes in.
/// `plain` is that entry as the layout rule reads it.
[[nodiscard]] Inspection collectSampleEvidence(const Sample& sample, const InterpretedTensor& plain, Reach reach,
                                               const Goal& goal, const Control& control);

} // namespace ti
