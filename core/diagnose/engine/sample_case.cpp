#include "core/diagnose/engine/sample_case.hpp"
#include "core/meaning/sample/list_names.hpp"

namespace ti {

void SampleCase::report(Finding finding) const {
    if (inspection.keys.size() == 1 && finding.tensor == inspection.keys[0])
        finding.tensor.clear();
    if (!finding.tensor.empty() && finding.fix.pipeline.changesAnything()) {
        finding.fix.text = withEntryAsX(finding.fix.text, finding.tensor);
        const auto isListWithIt = [&](const RelatedEntry& entry) {
            return entry.keys.size() > 1 && std::ranges::count(entry.keys, finding.tensor) > 0;
        };
        if (finding.items.size() > 1 && std::ranges::any_of(annotations.related, isListWithIt))
            finding.fix.text += " The other items that have it need the same fix.";
    }
    inspection.findings.push_back(std::move(finding));
}

} // namespace ti
