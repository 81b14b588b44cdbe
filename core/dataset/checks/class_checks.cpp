#include "core/dataset/checks/class_checks.hpp"

#include "core/base/strings.hpp"
#include "core/meaning/targets/annotations.hpp"

namespace ti {
namespace {

/// Reports each item that has one of these classes, with that class's detail.
void reportItemsOf(const std::map<Index, std::string>& details, Defect defect, const Audit& audit, DefectLog& log) {
    for (Index item = 0; !details.empty() && item < std::ssize(audit.dataset->items); ++item) {
        const std::vector<std::int32_t> ids = audit.classesOf(item);
        const auto found = std::ranges::find_if(ids, [&](std::int32_t id) { return details.contains(id); });
        if (found != ids.end())
            log.add(defect, {item, details.at(*found)});
    }
}

} // namespace

std::vector<ClassCount> countClasses(const Audit& audit, const ClassNames& names) {
    const Dataset& dataset = *audit.dataset;
    std::map<Index, std::vector<Index>> counts;
    const auto countsOf = [&](Index id) -> std::vector<Index>& {
        return counts.try_emplace(id, dataset.splits.size()).first->second;
    };
    for (const auto& [id, name] : names)
        countsOf(id);
    for (Index item = 0; item < std::ssize(dataset.items); ++item)
        for (const std::int32_t id : audit.classesOf(item))
            ++countsOf(id)[dataset.items[item].split];
    std::vector<ClassCount> classes;
    for (auto& [id, bySplit] : counts)
        classes.push_back({id, classTitle(id, &names), std::move(bySplit)});
    return classes;
}

void checkSpellings(const Audit& audit, DefectLog& log) {
    std::vector<ClassCount> classes = audit.classes;
    std::ranges::stable_sort(classes, std::greater(), &ClassCount::total);
    std::map<std::string, std::string> usualSpellings;
    std::map<Index, std::string> misspelt;
    for (const ClassCount& one : classes) {
        // In a dataset of characters, case is what tells two classes apart.
        constexpr std::size_t kShortestWord = 3;
        const std::string letters = joined(split(lowered(one.name), " _-"), "");
        const std::string& usual = usualSpellings.try_emplace(letters, one.name).first->second;
        if (usual != one.name && letters.size() >= kShortestWord)
            misspelt[one.id] = "'" + one.name + "', where more labels have '" + usual + "'";
    }
    reportItemsOf(misspelt, Defect::ClassSpelling, audit, log);
}

void checkClassesOfSplits(const Audit& audit, DefectLog& log) {
    const Dataset& dataset = *audit.dataset;
    std::map<Index, std::string> untrained;
    bool sharesAClass = false;
    for (const ClassCount& one : audit.classes) {
        Index inTraining = 0;
        Index elsewhere = 0;
        for (std::size_t split = 0; split < one.bySplit.size(); ++split)
            (dataset.splits[split].role == SplitRole::Train ? inTraining : elsewhere) += one.bySplit[split];
        sharesAClass = sharesAClass || (inTraining > 0 && elsewhere > 0);
        if (inTraining == 0)
            untrained[one.id] = "no training image has " + one.name;
    }
    // Datasets for re-identification and few-shot learning keep their splits' classes apart on purpose.
    if (sharesAClass)
        reportItemsOf(untrained, Defect::ClassMissing, audit, log);
}

} // namespace ti
