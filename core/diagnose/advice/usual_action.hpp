#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// What to do next with a tensor in which nothing is wrong. It depends on what the tensor is likely for.
[[nodiscard]] Action usualAction(const Inspection& inspection);

} // namespace ti
