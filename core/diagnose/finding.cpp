#include "core/diagnose/finding.hpp"

#include "core/base/text.hpp"

namespace ti {

std::string Finding::message() const {
    return capitalized(title) + ". " + capitalized(evidence.sentence());
}

std::string Finding::where(Index itemCount) const {
    return concernsSomeOf(itemCount) ? ", in " + numbered("item", items) : "";
}

std::string Finding::heading(Index itemCount) const {
    if (!tensor.empty() && !predicate)
        return "In " + tensor + ", " + title;
    if (!concernsSomeOf(itemCount))
        return capitalized(title);
    const std::string subject = capitalized(numbered("item", items));
    if (!predicate)
        return subject + ": " + title;
    return subject + " " + (items.size() == 1 ? predicate->ofOne : predicate->ofSeveral);
}

void sortFindings(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.severity, !finding.isRaised(), finding.id);
    });
}

} // namespace ti
