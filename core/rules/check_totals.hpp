#pragma once

#include "core/rules/check_result.hpp"

namespace ti {

struct CheckTotals {
    Index passed = 0;
    Index failed = 0;
    Index rejected = 0;
    Index unchecked = 0; ///< Files with a rule that could not be checked.
    Index skipped = 0;
    /// Pooled over the files that passed; one for each tensor and channel count.
    std::vector<ChannelStats> stats;

    void add(const CheckResult& result);
};

} // namespace ti
