#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Every expectation in `inspection.options` that does not hold.
[[nodiscard]] std::vector<Mismatch> checkExpectations(const Inspection& inspection);

/// "cuda" matches "cuda:0", and JAX's "gpu" is "cuda".
[[nodiscard]] bool deviceMatches(std::string_view expected, std::string_view actual);

} // namespace ti
