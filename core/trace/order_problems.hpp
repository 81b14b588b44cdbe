#pragma once

#include "core/trace/trace.hpp"

/// The mistakes in channel order that are certain once the reader is known.
namespace ti {

/// A swap that undoes a needed one, or constants that meet pixels of the other order. Earlier steps must be blamed.
[[nodiscard]] std::optional<Problem> findOrderProblem(const Trace& trace, Index number);

/// Adds a sentence on the lines that gave a step its known order.
void addHowOrderCameAbout(Evidence& evidence, const Trace& trace, Index number);

} // namespace ti
