#pragma once

#include "core/base/control.hpp"

namespace ti {

/// Calls `work` for 0..count-1 on all cores and rethrows its first exception. A nested call stays on the caller's
/// thread. Any thread may call it, and so may the child of a fork.
void parallelFor(Index count, const Control& control, const std::function<void(Index)>& work);

} // namespace ti
