#include "core/rules/check_totals.hpp"

namespace ti {

void CheckTotals::add(const CheckResult& result) {
    const CheckResult::Status status = result.status();
    passed += status == CheckResult::Status::Pass ? 1 : 0;
    failed += status == CheckResult::Status::Fail ? 1 : 0;
    rejected += status == CheckResult::Status::Rejected ? 1 : 0;
    unchecked += result.hasUncheckedRules() ? 1 : 0;
    if (status != CheckResult::Status::Pass)
        return;
    for (const ChannelStats& added : result.stats) {
        const auto known = std::ranges::find_if(
            stats, [&](const ChannelStats& one) { return one.tensor == added.tensor && one.poolsWith(added); });
        if (known == stats.end())
            stats.push_back(added);
        else
            known->merge(added);
    }
}

} // namespace ti
