#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/pairing.hpp"
#include "core/dataset/layouts/path_words.hpp"
#include "core/dataset/layouts/splits.hpp"
#include "core/rules/majority/majority.hpp"

#include <set>

namespace ti {
namespace {

/// The first folder inside the split that is more than "images" or the split's name again. Empty if there is none.
std::string classFolderIn(std::string_view folder, Index depthOfSplits) {
    const std::vector<std::string> names = split(folder, "/");
    for (Index depth = depthOfSplits; depth < std::ssize(names); ++depth) {
        const bool repeatsSplit = depth > 0 && names[depth] == names[depth - 1] && depth + 1 < std::ssize(names);
        if (!namesOnlyImages(names[depth]) && !repeatsSplit)
            return names[depth];
    }
    return "";
}

void reportShiftedIds(Dataset& dataset, const std::vector<std::set<std::string>>& foldersOfSplit,
                      const std::map<std::string, std::int32_t>& ids) {
    const std::set<std::string>& ofTraining = foldersOfSplit[0];
    for (std::size_t number = 1; number < foldersOfSplit.size(); ++number) {
        for (std::int32_t own = 0; const std::string& name : foldersOfSplit[number]) {
            if (ofTraining.contains(name) && ids.at(name) != own) {
                dataset.defects.add(
                    Defect::ClassFoldersDiffer,
                    {.detail = fmt::format("{} is class {} in {}, and class {} in {}", printable(name), ids.at(name),
                                           dataset.splits[0].name, own, dataset.splits[number].name)});
                break;
            }
            ++own;
        }
    }
}

} // namespace

std::optional<Dataset> readClassFolders(DatasetFiles& files, const Control& /*control*/) {
    PlacedImages placed = placeByFolders(files.root(), files.imagesAndTensors());
    Dataset& dataset = placed.dataset;
    std::map<std::string_view, std::string> classOfFolder;
    std::vector<std::set<std::string>> foldersOfSplit(dataset.splits.size());
    Index inFirstSplit = 0;
    Index withClass = 0;
    for (const DatasetItem& item : dataset.items) {
        const auto [known, isNew] = classOfFolder.try_emplace(folderOf(item.image));
        if (isNew)
            known->second = classFolderIn(known->first, placed.depthOfSplits);
        if (isNew && !known->second.empty())
            foldersOfSplit[item.split].insert(known->second);
        inFirstSplit += item.split == 0 ? 1 : 0;
        withClass += item.split == 0 && !known->second.empty() ? 1 : 0;
    }
    if (dataset.items.empty() || foldersOfSplit[0].size() < 2 || !isClearlyMost(withClass, inFirstSplit))
        return std::nullopt;

    // Like ImageFolder, the training set's folders are numbered in the order of their names.
    std::map<std::string, std::int32_t> ids;
    for (const std::set<std::string>& folders : foldersOfSplit)
        for (const std::string& name : folders)
            if (const auto id = static_cast<std::int32_t>(ids.size()); ids.emplace(name, id).second)
                dataset.classNames[id] = printable(name);
    for (DatasetItem& item : dataset.items)
        if (const std::string& name = classOfFolder.at(folderOf(item.image)); !name.empty())
            item.classId = ids.at(name);
    // A test set is often one folder, such as "unknown", which is no class.
    for (DatasetItem& item : dataset.items) {
        const std::set<std::string>& own = foldersOfSplit[item.split];
        if (dataset.splits[item.split].role == SplitRole::Test && own.size() == 1 &&
            !foldersOfSplit[0].contains(*own.begin())) {
            dataset.classNames.erase(ids.at(*own.begin()));
            item.classId.reset();
        }
    }
    reportShiftedIds(dataset, foldersOfSplit, ids);
    reportUnlabelled(dataset, [&](Index item) { return dataset.items[item].classId.has_value(); });
    return std::move(dataset);
}

} // namespace ti
