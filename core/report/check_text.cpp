#include "core/report/check_text.hpp"

#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <fmt/core.h>

namespace ti {

std::string mismatchText(const Finding& broken) {
    const Mismatch& mismatch = broken.mismatch.value();
    return fmt::format("{}{} {}{}", broken.tensor.empty() ? "" : broken.tensor + " ", nameOf(mismatch.rule),
                       mismatch.text(), mismatch.note.empty() ? "" : " (" + mismatch.note + ")");
}

std::string checkText(const CheckResult& result) {
    if (!result.reason.empty())
        return fmt::format("REJECTED {}\n", result.reason);
    std::string text;
    for (const Finding& broken : result.findings)
        text += fmt::format("FAIL {}: {}\n", printable(result.file), mismatchText(broken));
    return text;
}

std::string checkDetails(const CheckResult& result) {
    if (!result.reason.empty()) {
        const std::string named = printable(result.file) + ": ";
        return result.reason.substr(result.reason.starts_with(named) ? named.size() : 0);
    }
    std::vector<std::string> details;
    std::ranges::transform(result.findings, std::back_inserter(details), mismatchText);
    for (const CheckRecord& record : result.coverage.records)
        if (record.status == CheckStatus::Skipped && result.findings.empty())
            details.push_back(fmt::format("{} {} cannot be checked", record.tensor, nameOf(record.check)));
    return joined(details, "; ");
}

std::string statisticsText(const AuditTotals& totals) {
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

std::string totalsText(const AuditTotals& totals) {
    return fmt::format("{} passed, {} failed, {} rejected, {} with unchecked rules, {} skipped", totals.passed,
                       totals.failed, totals.rejected, totals.unchecked, totals.skipped);
}

} // namespace ti
