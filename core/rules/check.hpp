#pragma once

#include "core/meaning/sample.hpp"
#include "core/rules/check_result.hpp"
#include "core/rules/contract.hpp"

namespace ti {

/// The entry that a contract's tensor stands for. A contract with one tensor fits any file with one, and the entry
/// that the sample's key names. A tensor with no name is the sample's main one.
[[nodiscard]] const Entry* entryFor(const Contract& contract, const TensorRules& rules, const Sample& sample);

/// Rejects a sample with an entry that is needed and cannot be read. `stated` is the main tensor's channel order, if
/// the user knows it.
[[nodiscard]] CheckResult check(const Sample& sample, const Contract& contract, ChannelOrder stated,
                                const Control& control);

} // namespace ti
