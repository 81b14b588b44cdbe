#include "core/diagnose/inspection.hpp"

namespace ti {

const Finding* Inspection::harmTo(std::initializer_list<Harm> harms) const {
    const auto found = std::ranges::find_if(
        findings, [&](const Finding& finding) { return std::ranges::count(harms, finding.kind().harm) > 0; });
    return found == findings.end() ? nullptr : &*found;
}

std::vector<Moments> Inspection::channelMoments() const {
    return layout() == Layout::None || statistics.channels.empty() ? std::vector{statistics.all} : statistics.channels;
}

} // namespace ti
