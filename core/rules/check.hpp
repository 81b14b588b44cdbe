#pragma once

#include "core/rules/binding.hpp"
#include "core/rules/check_result.hpp"

namespace ti {

/// Rejects a sample with an entry that is needed and cannot be read. `stated` is the channel order of the main tensor,
/// and of any list that it is in, if the user knows it.
[[nodiscard]] CheckResult check(const Sample& sample, const Contract& contract, ChannelOrder stated,
                                const Control& control);

} // namespace ti
