#include "core/diagnose/engine/item_case.hpp"

#include "core/verdict/symptoms.hpp"

namespace ti {

void ItemCase::report(Finding finding) {
    if (!anyExplains(SymptomScope::Item, findings, finding))
        findings.push_back(std::move(finding));
}

void ItemCase::report(Finding finding, Repair repair) {
    std::erase_if(findings, [this](const Finding& earlier) { return restoration.repairs(earlier.id); });
    finding.fix.pipeline = repair.ofTensor;
    finding.undone = true;
    findings.push_back(std::move(finding));
    restoration.repair = std::move(repair);
}

bool ItemCase::hasFindingThatHides(Hides what) const {
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.kind().hides == what; });
}

} // namespace ti
