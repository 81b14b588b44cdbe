#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// The programs that make B from the image file A. Empty unless A is an 8-bit image from which the chain reproduces B.
[[nodiscard]] std::optional<PipelineCode> pipelineCodeOf(const Comparison& comparison);

} // namespace ti
