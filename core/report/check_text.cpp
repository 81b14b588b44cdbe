#include "core/report/check_text.hpp"

#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"

#include <fmt/core.h>

namespace ti {

std::string checkText(const CheckResult& result) {
    if (!result.reason.empty())
        return fmt::format("REJECTED {}\n", result.reason);
    std::string text;
    for (const Finding& broken : result.findings)
        text += fmt::format("FAIL {}: {}\n", printable(result.file), mismatchText(broken));
    return text;
}

std::string statisticsText(const CheckTotals& totals) {
    std::string text;
    for (const ChannelStats& stats : totals.stats) {
        std::vector<double> means;
        std::vector<double> deviations;
        for (const Moments& channel : stats.channels) {
            means.push_back(channel.mean / (stats.eightBit ? kWhite : 1));
            deviations.push_back(channel.deviation() / (stats.eightBit ? kWhite : 1));
        }
        text += fmt::format("{}, over the files that passed{}: mean={}, std={}\n",
                            stats.tensor.empty() ? "Pixels" : stats.tensor, stats.eightBit ? ", in 0..1 units" : "",
                            numbersText(means, 5), numbersText(deviations, 5));
    }
    return text;
}

std::string totalsText(const CheckTotals& totals) {
    return fmt::format("{} passed, {} failed, {} rejected, {} with unchecked rules, {} skipped", totals.passed,
                       totals.failed, totals.rejected, totals.unchecked, totals.skipped);
}

} // namespace ti
