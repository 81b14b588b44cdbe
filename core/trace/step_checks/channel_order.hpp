#pragma once

#include "core/trace/trace.hpp"

/// The mistakes in channel order that are certain once the reader is known.
namespace ti {

/// Adds a sentence that names the reader and the swaps that gave a step its channel order.
void addOrderHistory(Evidence& evidence, const Trace& trace, Index number);

} // namespace ti
