#pragma once

#include "core/rules/checked_tensor.hpp"

namespace ti {

/// Adds what was found in the entries that one tensor of a contract stands for. Each failure stays apart, whereas the
/// passing rules, the unchecked ones and the figures of a list's members are folded under its pattern.
void addResults(CheckResult& result, std::span<CheckedTensor> members);

} // namespace ti
