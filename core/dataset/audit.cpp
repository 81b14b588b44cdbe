#include "core/dataset/audit.hpp"

#include "core/verdict/resolve.hpp"

#include <numeric>
#include <unordered_set>

namespace ti {
namespace {

class DistinctFiles {
public:
    void add(const std::string& file) {
        if (!file.empty() && m_known.insert(file).second)
            list.push_back(file);
    }

    std::vector<std::string> list;

private:
    std::unordered_set<std::string_view> m_known;
};

} // namespace

Index ClassCount::total() const {
    return std::reduce(bySplit.begin(), bySplit.end());
}

void Audit::resolveFindings() {
    findings.clear();
    for (Index number = 0; number < std::ssize(groups); ++number)
        findings.emplace_back(groups[number].finding).form = number;
    resolve(*this,
            {.usualAction = [] { return Action{"Train on it, and trace your script if the loss does not fall."}; }});
}

const Finding* Audit::findingLabelled(const std::string& label) const {
    const auto found = std::ranges::find(findings, label, [&](const Finding& one) { return groupOf(one).label; });
    return found == findings.end() ? nullptr : &*found;
}

std::vector<std::int32_t> Audit::classesOf(Index item) const {
    const DatasetItem& own = dataset->items[item];
    if (own.classId)
        return {*own.classId};
    if (dataset->hasMasks && !maskClasses.empty())
        return maskClasses[item];
    std::vector<std::int32_t> ids;
    for (const LabelledObject& object : own.objects)
        if (object.hasKnownClass != 0)
            ids.push_back(object.classId);
    return ids;
}

std::vector<std::string> Audit::filesOf(const CaseGroup& group) const {
    DistinctFiles files;
    for (const AuditCase& found : group.cases) {
        for (const Index item : {found.original, found.item})
            if (item != AuditCase::kNone)
                files.add(dataset->items[item].image);
        files.add(found.file);
    }
    return std::move(files.list);
}

std::vector<std::string> Audit::filesToRemove(const CaseGroup& group) const {
    DistinctFiles files;
    if (group.suggestsRemoval)
        for (const AuditCase& found : group.cases)
            files.add(dataset->items[found.item].image);
    return std::move(files.list);
}

} // namespace ti
