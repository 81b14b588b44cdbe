#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// Combines the fixes in `comparison.causes`, which must be filled in. Returns nothing if no cause can be undone.
[[nodiscard]] std::optional<WholeFix> wholeFixOf(const Comparison& comparison);

/// Whether the code runs on the tensor without an error. Assumed true if running would take longer than the comparison.
[[nodiscard]] bool runsOn(const Pipeline& code, const Tensor& tensor);

} // namespace ti
