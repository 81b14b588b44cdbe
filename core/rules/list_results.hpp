#pragma once

#include "core/rules/checked_tensor.hpp"

namespace ti {

/// Adds the results for the entries that one tensor of a contract refers to. Each failure is listed separately. The
/// passed and skipped rules and the statistics of a list's members are merged under its pattern.
void addResults(CheckResult& result, std::span<CheckedTensor> members);

} // namespace ti
