#pragma once

#include "core/diagnose/inspection.hpp"

/// The last two lines of the report block: where a tensor likely comes from, and what it is likely for.
namespace ti {

[[nodiscard]] Reasoned<std::string> likelySource(const Inspection& inspection);
[[nodiscard]] Reasoned<Target> likelyTarget(const Inspection& inspection);

} // namespace ti
