#include "core/base/english.hpp"
#include "core/base/strings.hpp"
#include "core/report/kind_words.hpp"
#include "core/report/verdict.hpp"

namespace ti {
namespace {

std::optional<CheckLine> expectationsLine(const Inspection& inspection) {
    std::vector<std::string> broken;
    bool isOnlyInHeadline = true;
    for (const Finding& finding : inspection.findings) {
        if (!finding.isMismatch() || finding.ignored)
            continue;
        isOnlyInHeadline = isOnlyInHeadline && &finding == inspection.leading();
        if (const std::string rule(nameOf(finding.mismatch.value().rule)); std::ranges::count(broken, rule) == 0)
            broken.push_back(rule);
    }
    if (!isOnlyInHeadline)
        return CheckLine{CheckStatus::Failed, "Not as expected: " + listed(broken)};
    const bool anyPassed = std::ranges::any_of(inspection.coverage.records, [](const CheckRecord& record) {
        return record.source == EvidenceSource::Expectation && record.status == CheckStatus::Passed;
    });
    if (!anyPassed || inspection.outcome() == Outcome::Fault)
        return std::nullopt;
    return CheckLine{CheckStatus::Passed, "Meets the expectations that were checked"};
}

std::optional<CheckLine> modelLine(const Coverage& coverage) {
    std::vector<std::string> parts;
    for (const auto& [check, part] :
         {std::pair{Check::Sizes, "shape"}, {Check::DType, "dtype"}, {Check::Recipe, "scaling"}})
        if (coverage.hasPassed(check, EvidenceSource::Model))
            parts.emplace_back(part);
    if (parts.empty())
        return std::nullopt;
    return CheckLine{CheckStatus::Passed,
                     capitalized(listed(parts)) + (parts.size() > 1 ? " fit" : " fits") + " the model"};
}

std::optional<CheckLine> orderLine(const Inspection& inspection) {
    const Finding* looksBgr = inspection.find(FindingId::LooksBgr);
    if (!inspection.meaning.hasColours || (looksBgr != nullptr && looksBgr->isRaised()) || inspection.doubtsOrder())
        return std::nullopt;
    const OrderEstimate& order = inspection.meaning.order;
    const bool fitsModel = order.value != ChannelOrder::Unknown && order.value == inspection.goal.order;
    CheckLine line{.text = "Channel order: " + orderText(order) + (fitsModel ? ", as the model wants" : "")};
    // An order that is merely stated gets no tick, since nothing has checked it.
    if (order.basis == Basis::Inferred)
        line.status = CheckStatus::Skipped;
    else if (inspection.coverage.hasPassed(Check::Order, EvidenceSource::Model))
        line.status = CheckStatus::Passed;
    return line;
}

} // namespace

std::string uncheckedText(const Inspection& inspection) {
    std::vector<std::string> descriptions;
    for (const CheckRecord& record : inspection.coverage.unchecked())
        if (record.check != Check::Order || !inspection.meaning.hasColours)
            descriptions.push_back(descriptionOf(record.check));
    return descriptions.empty() ? "" : "Not checked: " + listed(descriptions);
}

std::vector<CheckLine> checklistOf(const Inspection& inspection) {
    std::vector<CheckLine> lines;
    for (const std::optional<CheckLine>& line : {expectationsLine(inspection), modelLine(inspection.coverage)})
        if (line)
            lines.push_back(*line);
    if (inspection.coverage.hasPassed(Check::Finite) && inspection.find(FindingId::NonFinite) == nullptr)
        lines.push_back({CheckStatus::Passed, "No NaN or Inf"});
    if (inspection.coverage.hasPassed(Check::Varied))
        lines.push_back({CheckStatus::Passed, "No blank or repeated items"});
    std::ranges::copy(sampleChecksOf(inspection), std::back_inserter(lines));
    if (const auto line = orderLine(inspection))
        lines.push_back(*line);
    for (const Finding& finding : inspection.findings)
        if (finding.ignored)
            lines.push_back({.text = "Ignored: " + finding.heading(inspection.view.items())});
    if (const std::string text = uncheckedText(inspection); !text.empty())
        lines.push_back({CheckStatus::Skipped, text});
    return lines;
}

} // namespace ti
