#pragma once

#include "core/compare/comparison.hpp"
#include "core/report/verdict.hpp"

namespace ti {

/// How B differs from A, in a sentence or two.
[[nodiscard]] std::string summaryText(const Comparison& comparison);
/// For a view that lists the causes itself: the detail describes only the remaining difference.
[[nodiscard]] VerdictWords verdictOf(const Comparison& comparison);
/// As a step of a chain: "Centre crop, 224 by 224", "Channels reversed".
[[nodiscard]] std::string titleOf(const Cause& cause);

} // namespace ti
