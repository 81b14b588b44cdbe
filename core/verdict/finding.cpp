#include "core/verdict/finding.hpp"

#include "core/base/english.hpp"
#include "core/base/strings.hpp"
#include "core/meaning/sample/list_names.hpp"

#include <fmt/core.h>

namespace ti {

std::string_view nameOf(FindingBasis basis) {
    constexpr std::array<std::string_view, 3> kNames{"fact", "verified", "inferred"};
    return kNames[static_cast<std::size_t>(basis)];
}

Severity Finding::severity() const {
    const bool isProven = basis != FindingBasis::Inferred || confidence >= kConfidenceOfProof;
    return isProven ? kind().worst : Severity::Risk;
}

void Finding::doubt() {
    basis = FindingBasis::Inferred;
    confidence.reset();
}

std::string Finding::message() const {
    return capitalized(title) + ". " + capitalized(evidence.sentence());
}

std::string Finding::where(Index itemCount) const {
    return concernsSomeOf(itemCount) ? ", in " + numbered("item", items) : "";
}

std::string Finding::heading(Index itemCount) const {
    if (!tensor.empty() && !predicate)
        return "In " + (mismatch ? entryInWords(tensor) : tensor) + ", " + title;
    if (!concernsSomeOf(itemCount))
        return capitalized(title);
    const std::string subject = capitalized(numbered("item", items));
    if (!predicate)
        return subject + ": " + title;
    return subject + " " + (items.size() == 1 ? predicate->ofOne : predicate->ofSeveral);
}

std::string mismatchText(const Finding& broken) {
    const Mismatch& mismatch = broken.mismatch.value();
    return fmt::format("{}{} {}{}", broken.tensor.empty() ? "" : broken.tensor + " ", nameOf(mismatch.rule),
                       mismatch.text(), mismatch.note.empty() ? "" : " (" + mismatch.note + ")");
}

} // namespace ti
