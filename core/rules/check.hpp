#pragma once

#include "core/rules/binding.hpp"
#include "core/rules/check_result.hpp"

namespace ti {

/// Rejects a sample with an entry that is needed and cannot be read. `stated` is the main tensor's channel order, if
/// the user knows it, and so that of the list which it is in.
[[nodiscard]] CheckResult check(const Sample& sample, const Contract& contract, ChannelOrder stated,
                                const Control& control);

} // namespace ti
