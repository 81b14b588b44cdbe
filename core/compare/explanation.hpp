#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// Adds what follows from the chain: the causes with what each leaves, the action and the pipeline's code.
void explain(Comparison& comparison);

} // namespace ti
