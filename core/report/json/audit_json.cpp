#include "core/report/audit/audit_text.hpp"
#include "core/report/json/json_values.hpp"

namespace ti {
namespace {

Json auditCaseJson(const AuditCase& found, const Dataset& dataset) {
    Json json = Json::object();
    if (found.item != AuditCase::kNone)
        json["image"] = dataset.items[found.item].image;
    if (found.original != AuditCase::kNone)
        json["original"] = dataset.items[found.original].image;
    if (!found.file.empty())
        json["file"] = found.file;
    if (found.line > 0)
        json["line"] = found.line;
    json["detail"] = found.detail;
    return json;
}

Json auditFindingJson(const Finding& finding, const Audit& audit) {
    const CaseGroup& group = audit.groupOf(finding);
    Json json = findingJson(finding);
    json["routine"] = finding.isRoutine();
    json["message"] = finding.message();
    json["fix"] = finding.fix.text;
    json["files"] = audit.filesOf(group);
    json["remove"] = audit.filesToRemove(group);
    Json& cases = json["cases"] = Json::array();
    for (const AuditCase& found : group.cases)
        cases.push_back(auditCaseJson(found, *audit.dataset));
    return json;
}

} // namespace

Json auditJson(const Audit& audit) {
    const Dataset& dataset = *audit.dataset;
    Json json{
        {"layout", dataset.layout.id},  {"outcome", nameOf(audit.outcome())}, {"verdict", verdictOf(audit).sentences()},
        {"root", textOf(dataset.root)}, {"pictures", dataset.items.size()},   {"splits", Json::object()},
        {"classes", Json::array()}};
    for (std::int32_t number = 0; number < std::ssize(dataset.splits); ++number)
        json["splits"][dataset.splits[number].name] = dataset.itemsOfSplit(number).size();
    for (const ClassCount& one : audit.classes) {
        Json counts = Json::object();
        for (std::size_t number = 0; number < one.bySplit.size(); ++number)
            counts[dataset.splits[number].name] = one.bySplit[number];
        json["classes"].push_back({{"id", one.id}, {"name", one.name}, {"count", counts}});
    }
    json.update(meansAndDeviations(audit.channels));
    json["findings"] = Json::array();
    for (const Finding& finding : audit.findings)
        json["findings"].push_back(auditFindingJson(finding, audit));
    json["notes"] = Json::array();
    for (const CheckLine& line : checklistOf(audit))
        if (line.status != CheckStatus::Passed)
            json["notes"].push_back(line.text);
    json["action"] = {{"text", audit.action.text}};
    return json;
}

} // namespace ti
