#include "core/diagnose/finding.hpp"

#include "core/base/text.hpp"

namespace ti {

std::string Finding::message() const {
    return capitalized(title) + ": " + evidence.sentence();
}

std::string Finding::where(Index itemCount) const {
    return !items.empty() && std::ssize(items) < itemCount ? ", in " + numbered("item", items) : "";
}

std::string Finding::headline(Index itemCount) const {
    return capitalized(title) + where(itemCount) + ".";
}

void sortFindings(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.severity, !finding.isRaised(), finding.id);
    });
}

} // namespace ti
