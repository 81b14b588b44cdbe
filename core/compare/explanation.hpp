#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// Fills in what follows from the chain: the causes with their remaining errors, the next action and the code.
void explain(Comparison& comparison);

} // namespace ti
