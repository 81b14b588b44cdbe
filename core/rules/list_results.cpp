#include "core/rules/list_results.hpp"

namespace ti {
namespace {

/// Merges the records of a list's members into one for each rule and status.
std::vector<CheckRecord> mergedRecords(const std::vector<CheckRecord>& all) {
    std::vector<CheckRecord> merged;
    std::set<Check> broken;
    for (const CheckRecord& record : all) {
        const auto same = std::ranges::find_if(merged, [&](const CheckRecord& known) {
            return known.check == record.check && known.status == record.status;
        });
        if (same == merged.end())
            merged.push_back(record);
        else
            same->tensor = record.nameInContract;
        if (record.status == CheckStatus::Failed)
            broken.insert(record.check);
    }
    // A rule that one member breaks does not hold for the list.
    std::erase_if(merged, [&](const CheckRecord& record) {
        return record.status == CheckStatus::Passed && broken.contains(record.check);
    });
    return merged;
}

/// Pools the members' statistics. A member that cannot be pooled with the first keeps its own name.
std::vector<ChannelStats> mergedStats(const std::vector<ChannelStats>& all, const std::string& pattern) {
    std::vector<ChannelStats> merged;
    for (const ChannelStats& one : all) {
        if (!merged.empty() && merged.front().poolsWith(one))
            merged.front().merge(one);
        else
            merged.push_back(one);
    }
    if (!merged.empty())
        merged.front().tensor = pattern;
    return merged;
}

} // namespace

void addResults(CheckResult& result, std::span<CheckedTensor> members) {
    CheckResult own;
    for (CheckedTensor& member : members)
        member.addTo(own);
    if (!members.empty() && members.front().isMember()) {
        own.coverage.records = mergedRecords(own.coverage.records);
        own.stats = mergedStats(own.stats, members.front().rules().name());
    }
    std::ranges::move(own.findings, std::back_inserter(result.findings));
    std::ranges::move(own.coverage.records, std::back_inserter(result.coverage.records));
    std::ranges::move(own.stats, std::back_inserter(result.stats));
    std::ranges::move(own.masks, std::back_inserter(result.masks));
}

} // namespace ti
