#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Whether a step that no cause explains has clearly left each colour in its channel, as a warp or a tone curve does
/// and a swap or a change of colour space does not.
[[nodiscard]] bool keepsItsColours(const Inspection& before, const Inspection& after);

} // namespace ti
