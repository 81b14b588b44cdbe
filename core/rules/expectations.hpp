#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/rules/check_result.hpp"
#include "core/rules/contract.hpp"

/// Checks expectations and contracts, and adds the results to the inspection of one tensor.
namespace ti {

/// Reads "KEY=VALUE", and rejects an unknown key or a value that it cannot have.
[[nodiscard]] RulePtr parseExpectation(std::string_view text);

/// Checks one rule on its own, adds its record to `coverage`, and returns its failures with their fixes.
[[nodiscard]] std::vector<Finding> checkRule(const RulePtr& rule, const Inspection& inspection, EvidenceSource source,
                                             Coverage& coverage);

/// Adds a finding for every expectation that does not hold.
void checkExpectations(Inspection& inspection, const std::vector<RulePtr>& expectations, const Control& control);

/// Adds the result of a contract for the whole sample, in which the inspected tensor is called `entry`.
void addContractResult(Inspection& inspection, const Contract& contract, const CheckResult& result,
                       const std::string& entry);

} // namespace ti
