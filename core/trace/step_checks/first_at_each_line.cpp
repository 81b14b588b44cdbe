#include "core/trace/step_checks/step_check.hpp"

namespace ti {

std::vector<Finding> firstAtEachLine(const Trace& trace, std::vector<Finding> findings) {
    std::set<std::pair<std::string, Index>> lines;
    std::ranges::stable_sort(findings, {}, &Finding::step);
    std::erase_if(findings, [&](const Finding& finding) {
        const Site& place = trace.steps[finding.step.value()].place();
        return !lines.emplace(place.file, place.line).second;
    });
    return findings;
}

} // namespace ti
