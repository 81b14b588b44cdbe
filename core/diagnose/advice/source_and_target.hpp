#pragma once

#include "core/diagnose/inspection.hpp"

/// The last two lines of the report block: where a tensor likely comes from, and what it is likely for.
namespace ti {

[[nodiscard]] WithReason<std::string> likelySource(const Inspection& inspection);
[[nodiscard]] WithReason<Target> likelyTarget(const Inspection& inspection);

} // namespace ti
