#pragma once

#include "core/diagnose/inspection.hpp"

/// A fix is shown as code only if it mends the items that have its cause, and leaves the others alone.
namespace ti {

using Diagnose = std::function<Inspection(const InterpretedTensor&)>;

/// Applies each fix of the values to some of its items, and diagnoses the result. A fix that leaves its fault in place,
/// or makes another, loses its code. A repair of the axes or rows needs no such test, since its detector applied it.
void withdrawFixesThatFail(Inspection& inspection, const Diagnose& diagnose);

/// Makes the code of each fix change only the items of its finding, and says how to use it on a list.
void limitFixesToTheirItems(Inspection& inspection);

} // namespace ti
