#pragma once

#include "core/diagnose/engine/batch_results.hpp"
#include "core/diagnose/inspection.hpp"

namespace ti {

/// Examines every item of a scanned tensor, and decides the recipe of the whole tensor.
[[nodiscard]] BatchResults examineItems(const Inspection& inspection, const Control& control);

} // namespace ti
