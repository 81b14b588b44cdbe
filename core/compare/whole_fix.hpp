#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// Needs the causes in words. Nothing if none of them can be undone.
[[nodiscard]] std::optional<WholeFix> wholeFixOf(const Comparison& comparison);

/// Whether the code suits the tensor, found by running it unless that would take longer than the comparison.
[[nodiscard]] bool runsOn(const Pipeline& code, const Tensor& tensor);

} // namespace ti
