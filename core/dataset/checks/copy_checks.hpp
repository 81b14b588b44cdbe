#pragma once

#include "core/dataset/audit.hpp"
#include "core/dataset/checks/box_checks.hpp"
#include "core/dataset/copies/copy_finder.hpp"

namespace ti {

/// Reports each copy as a leak, as a conflict of labels or as a duplicate, and says what was done to it.
void reportCopies(const Audit& audit, const std::vector<Copy>& copies, const FrameOfItem& sizeOf, DefectLog& log);

} // namespace ti
