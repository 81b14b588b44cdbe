#include "core/diagnose/inspection.hpp"

namespace ti {

std::string_view nameOf(ReportOutcome outcome) {
    constexpr std::array<std::string_view, 3> kNames{"fault", "suspect", "clear"};
    return kNames[static_cast<std::size_t>(outcome)];
}

ReportOutcome Inspection::outcome() const {
    if (isWrong())
        return ReportOutcome::Fault;
    const bool raised = !findings.empty() && findings.front().isRaised();
    return raised || isEmpty() ? ReportOutcome::Suspect : ReportOutcome::Clear;
}

std::string Inspection::keyOf(const Finding& finding) const {
    if (!finding.tensor.empty() || keys.empty())
        return finding.tensor;
    return keys[keys.size() > 1 && !finding.items.empty() ? finding.items.front() : 0];
}

bool Inspection::doubtsScaling() const {
    return misses("recipe") || std::ranges::count(findings, FindingId::ModelScaling, &Finding::id) > 0;
}

bool Inspection::doubtsOrder() const {
    return misses("order") || std::ranges::count(findings, FindingId::ModelOrder, &Finding::id) > 0;
}

void Inspection::setChecked(std::string_view key) {
    std::erase_if(unchecked, [&](const Unchecked& one) { return one.key == key; });
}

void Inspection::setUnchecked(const std::string& key, const std::string& reason) {
    setChecked(key);
    unchecked.push_back({key, reason});
}

const Finding* Inspection::faultInValues() const {
    const Finding* harm = harmTo({Harm::Bytes, Harm::Values});
    return harm != nullptr && harm->isFault() ? harm : nullptr;
}

std::vector<Index> Inspection::itemsOfVerdict() const {
    return !findings.empty() && findings.front().isRaised() ? findings.front().items : std::vector<Index>();
}

const Finding* Inspection::harmTo(std::initializer_list<Harm> harms) const {
    const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
        return finding.tensor.empty() && std::ranges::count(harms, finding.kind().harm) > 0;
    });
    return found == findings.end() ? nullptr : &*found;
}

std::vector<Moments> Inspection::channelMoments() const {
    return layout() == Layout::None || statistics.channels.empty() ? std::vector{statistics.all} : statistics.channels;
}

} // namespace ti
