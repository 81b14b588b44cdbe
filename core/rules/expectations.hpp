#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/rules/check_result.hpp"

/// Brings rules to bear on the report of one tensor.
namespace ti {

/// Reads "KEY=VALUE", and rejects an unknown key or a value that it cannot have.
[[nodiscard]] RulePtr parseExpectation(std::string_view text);

/// Adds a mismatch for every expectation that does not hold, and lets the next action follow.
void addExpectations(Inspection& inspection, const std::vector<RulePtr>& expectations, const Control& control);

/// What a contract with this one rule would make of it, with a fix in each failure.
[[nodiscard]] std::vector<RuleResult> resultsOnEvidence(const RulePtr& rule, const Inspection& inspection);

/// As `addExpectations`, for the check of the sample that holds it as `entry`. If all is well, the action names what to
/// keep to.
void addCheck(Inspection& inspection, const CheckResult& result, const std::string& entry);

} // namespace ti
