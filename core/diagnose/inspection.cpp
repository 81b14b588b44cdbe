#include "core/diagnose/inspection.hpp"

namespace ti {

namespace {

/// Searches all findings, because it is also called before `resolve` has sorted them.
template <class Test>
const Finding* worstAmong(const std::vector<Finding>& findings, const Test& test) {
    const auto rank = [](const Finding& one) { return std::tuple(one.severity(), one.isRoutine(), one.id); };
    const Finding* worst = nullptr;
    for (const Finding& finding : findings)
        if (test(finding) && (worst == nullptr || rank(finding) < rank(*worst)))
            worst = &finding;
    return worst;
}

} // namespace

std::string Inspection::keyOf(const Finding& finding) const {
    if (!finding.tensor.empty() || keys.empty())
        return finding.tensor;
    return keys[keys.size() > 1 && !finding.items.empty() ? finding.items.front() : 0];
}

const Finding* Inspection::worstFault() const {
    return worstAmong(findings, [](const Finding& finding) { return finding.isFault() && !finding.mismatch; });
}

const Finding* Inspection::faultInValues() const {
    const Finding* harm = harmTo({Harm::Bytes, Harm::Values});
    return harm != nullptr && harm->isFault() ? harm : nullptr;
}

std::vector<Index> Inspection::itemsOfVerdict() const {
    return leading() != nullptr ? leading()->items : std::vector<Index>();
}

const Finding* Inspection::harmTo(std::initializer_list<Harm> harms) const {
    return worstAmong(findings, [&](const Finding& finding) {
        return finding.tensor.empty() && std::ranges::count(harms, finding.kind().harm) > 0;
    });
}

std::vector<Moments> Inspection::channelMoments() const {
    return layout() == Layout::None || statistics.channels.empty() ? std::vector{statistics.all} : statistics.channels;
}

} // namespace ti
