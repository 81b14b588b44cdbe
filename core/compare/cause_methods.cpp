#include "core/compare/cause_methods.hpp"

namespace ti {

std::optional<CauseId> causeShownBy(FindingId finding) {
    for (std::size_t at = 0; at < allCauseKinds().size(); ++at)
        if (allCauseKinds()[at].methods->shownBy == finding)
            return static_cast<CauseId>(at);
    return std::nullopt;
}

CauseDescription describeRewrite(const Comparison& comparison, const std::string& phrase, const std::string& advice) {
    const Rewrite& rewrite = comparison.rewrite.value();
    const std::string& text = rewrite.advice.empty() ? advice : rewrite.advice;
    return {.phrase = rewrite.phrase.empty() ? phrase : rewrite.phrase,
            .message = rewrite.message,
            .fix = rewrite.undo.empty() ? Action::advice(text, "This has to change where B is made.")
                                        : Action{text, rewrite.undo}};
}

CauseDescription describeByFinding(const Comparison& comparison, FindingId finding, std::string phrase) {
    const std::vector<Finding>& findings = comparison.b->findings;
    const auto found = std::ranges::find(findings, finding, &Finding::id);
    if (found == findings.end())
        return {std::move(phrase)};
    return {.phrase = std::move(phrase), .message = found->message(), .fix = found->fix};
}

} // namespace ti
