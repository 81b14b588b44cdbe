#include "core/rules/list_results.hpp"

namespace ti {
namespace {

std::vector<RuleResult> foldedRules(const std::vector<RuleResult>& all) {
    std::vector<RuleResult> folded;
    std::vector<RuleResult> failures;
    for (const RuleResult& one : all) {
        const auto same = std::ranges::find_if(
            folded, [&](const RuleResult& known) { return known.key == one.key && known.outcome == one.outcome; });
        if (one.outcome == Outcome::Fail)
            failures.push_back(one);
        else if (same == folded.end())
            folded.push_back(one);
        else
            same->tensor = one.nameInContract;
    }
    // A rule that one member breaks does not hold for the list.
    std::erase_if(folded, [&](const RuleResult& one) {
        return one.outcome == Outcome::Pass && std::ranges::count(failures, one.key, &RuleResult::key) > 0;
    });
    folded.insert(folded.end(), failures.begin(), failures.end());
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
        own.rules = foldedRules(own.rules);
        own.figures = foldedFigures(own.figures, members.front().rules().name());
    }
    std::ranges::move(own.rules, std::back_inserter(result.rules));
    std::ranges::move(own.figures, std::back_inserter(result.figures));
    std::ranges::move(own.masks, std::back_inserter(result.masks));
}

} // namespace ti
