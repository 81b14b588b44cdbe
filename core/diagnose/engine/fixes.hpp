#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

using Diagnose = std::function<Inspection(const InterpretedTensor&)>;

/// Applies each fix of the values or their scaling to its first and last item, and diagnoses the result. A fix that
/// leaves its fault in place, or makes another, loses its code. A repair of the axes or rows needs no such test, since
/// its detector applied it.
void withdrawFixesThatFail(Inspection& inspection, const Diagnose& diagnose);

/// Makes the code of each fix change only the items of its finding, and says how to use it on a list.
void limitFixesToTheirItems(Inspection& inspection);

} // namespace ti
