#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// The one thing to do: fix the worst fault, else settle the layout, else the first mismatch, else
/// look into what is suspect, else meet the target.
[[nodiscard]] Action nextAction(const Inspection& inspection);

[[nodiscard]] Action stateLayout(const Inspection& inspection);

} // namespace ti
