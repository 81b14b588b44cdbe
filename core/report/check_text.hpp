#pragma once

#include "core/rules/audit_totals.hpp"

namespace ti {

/// "labels classes [expected 0..9 got 10 at [3]]".
[[nodiscard]] std::string mismatchText(const Finding& broken);
/// Empty for a file that passes.
[[nodiscard]] std::string checkText(const CheckResult& result);
/// One line without the file's name: why it was rejected, what fails, or else what could not be checked.
[[nodiscard]] std::string checkDetails(const CheckResult& result);
/// The dataset's mean and std, ready to paste. Empty if no images passed.
[[nodiscard]] std::string statisticsText(const AuditTotals& totals);
[[nodiscard]] std::string totalsText(const AuditTotals& totals);

} // namespace ti
