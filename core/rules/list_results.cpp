#include "core/rules/list_results.hpp"

namespace ti {
namespace {

/// One record for each rule and status stands for all the members of a list.
std::vector<CheckRecord> foldedRecords(const std::vector<CheckRecord>& all) {
    std::vector<CheckRecord> folded;
    std::set<Check> broken;
    for (const CheckRecord& record : all) {
        const auto same = std::ranges::find_if(folded, [&](const CheckRecord& known) {
            return known.check == record.check && known.status == record.status;
        });
        if (same == folded.end())
            folded.push_back(record);
        else
            same->tensor = record.nameInContract;
        if (record.status == CheckStatus::Failed)
            broken.insert(record.check);
    }
    // A rule that one member breaks does not hold for the list.
    std::erase_if(folded, [&](const CheckRecord& record) {
        return record.status == CheckStatus::Passed && broken.contains(record.check);
    });
    return folded;
}

/// The figures of a member that is unlike the first stay under its own name.
std::vector<ChannelFigures> foldedFigures(const std::vector<ChannelFigures>& all, const std::string& pattern) {
    std::vector<ChannelFigures> folded;
    for (const ChannelFigures& one : all) {
        if (!folded.empty() && folded.front().poolsWith(one))
            folded.front().merge(one);
        else
            folded.push_back(one);
    }
    if (!folded.empty())
        folded.front().tensor = pattern;
    return folded;
}

} // namespace

void addResults(CheckResult& result, std::span<CheckedTensor> members) {
    CheckResult own;
    for (CheckedTensor& member : members)
        member.addTo(own);
    if (!members.empty() && members.front().isMember()) {
        own.coverage.records = foldedRecords(own.coverage.records);
        own.figures = foldedFigures(own.figures, members.front().rules().name());
    }
    std::ranges::move(own.findings, std::back_inserter(result.findings));
    std::ranges::move(own.coverage.records, std::back_inserter(result.coverage.records));
    std::ranges::move(own.figures, std::back_inserter(result.figures));
    std::ranges::move(own.masks, std::back_inserter(result.masks));
}

} // namespace ti
