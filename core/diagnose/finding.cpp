#include "core/diagnose/finding.hpp"

#include "core/base/text.hpp"

namespace ti {

std::string Finding::message() const {
    return capitalized(title) + ": " + evidence.sentence();
}

std::string Finding::headline(Index itemCount) const {
    const bool some = !items.empty() && std::ssize(items) < itemCount;
    return capitalized(title) + (some ? ", in " + numbered("item", items) : "") + ".";
}

void sortFindings(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair(finding.severity, finding.id); });
}

} // namespace ti
