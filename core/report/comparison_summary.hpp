#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// How B differs from A, in a sentence or two.
[[nodiscard]] std::string summaryText(const Comparison& comparison);

} // namespace ti
