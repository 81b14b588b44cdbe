#pragma once

#include "core/rules/check_totals.hpp"

namespace ti {

/// Empty for a file that passes.
[[nodiscard]] std::string checkText(const CheckResult& result);
/// The dataset's mean and std, ready to paste. Empty if no images passed.
[[nodiscard]] std::string statisticsText(const CheckTotals& totals);
[[nodiscard]] std::string totalsText(const CheckTotals& totals);

} // namespace ti
