#include "core/dataset/layouts/splits.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/layouts/path_words.hpp"

#include <set>
#include <unordered_map>

namespace ti {
namespace {

/// The names in each folder's path.
using FolderNames = std::map<std::string_view, std::vector<std::string>>;

/// The depth at which the folders are splits. One folder called "train" among many is a class, such as a vehicle.
std::optional<std::size_t> depthOfSplitFolders(const FolderNames& folders) {
    constexpr std::size_t kDeepest = 4;
    for (std::size_t depth = 0; depth < kDeepest; ++depth) {
        std::set<std::string> names;
        for (const auto& [folder, parts] : folders)
            if (depth < parts.size())
                names.insert(parts[depth]);
        std::multiset<SplitRole> roles;
        for (const std::string& name : names)
            if (const std::optional<Split> named = splitNamedBy(name))
                roles.insert(named->role);
        // Beside a test set alone, the other folders are the training set under another name.
        if (roles.empty() || (!roles.contains(SplitRole::Train) && roles.size() < names.size()))
            continue;
        const bool hasTwoRoles = *roles.begin() != *roles.rbegin();
        const auto goesDeeper = [&](const auto& folder) { return folder.second.size() > depth + 1; };
        if (!hasTwoRoles && roles.size() < names.size() && std::ranges::none_of(folders, goesDeeper))
            continue;
        if ((hasTwoRoles ? 4 : 2) * roles.size() >= names.size())
            return depth;
    }
    return std::nullopt;
}

/// The folds of a cross-validation are splits of the same images, so only the first is audited.
void keepFirstFold(FolderNames& folders, std::size_t depth) {
    const auto foldOf = [&](const std::vector<std::string>& parts) {
        return depth > 0 && depth <= parts.size() && namesFold(parts[depth - 1]) ? parts[depth - 1] : "";
    };
    std::string first;
    for (auto& [folder, parts] : folders) {
        const std::string own = foldOf(parts);
        if (first.empty())
            first = own;
        if (!own.empty() && own != first)
            parts.clear();
    }
}

Index sharedDepthOf(const FolderNames& folders) {
    const std::vector<std::string>& first = folders.begin()->second;
    const std::vector<std::string>& last = folders.rbegin()->second;
    return std::ranges::mismatch(first, last).in1 - first.begin();
}

/// The numbers of the images in each split.
using ImagesBySplit = std::map<std::pair<SplitRole, std::string>, std::vector<Index>>;

void addItems(PlacedImages& placed, const FileNames& images, const ImagesBySplit& bySplit) {
    std::vector<bool> isPlaced(images.size());
    placed.dataset.items.reserve(images.size());
    for (const auto& [key, members] : bySplit) {
        const std::int32_t number = placed.dataset.numberOf({key.second, key.first});
        for (const Index image : members) {
            placed.dataset.items.push_back({.image = std::string(images[image]), .split = number});
            placed.imageOfItem.push_back(image);
            isPlaced[image] = true;
        }
    }
    for (std::size_t image = 0; image < images.size(); ++image)
        if (!isPlaced[image])
            placed.dataset.leaveOut(images[image]);
}

/// The lists of whole splits. The others have a flag for one class, or join two splits.
FileNames imageSetsIn(DatasetFiles& files, std::string_view task) {
    FileNames lists = files.withExtension({".txt"});
    const std::string folder = fmt::format("ImageSets/{}/", task);
    std::erase_if(lists, [&](std::string_view list) {
        if (!folderOf(list).ends_with(folder))
            return true;
        const std::optional<Split> named = splitNamedBy(stemOf(list));
        return !named || named->name != lowered(stemOf(list));
    });
    const bool hasTrain = std::ranges::count(lists, "train", stemOf) > 0;
    const bool hasBoth = std::ranges::count(lists, "trainval", stemOf) > 0;
    std::erase_if(lists,
                  [&](std::string_view list) { return hasBoth && stemOf(list) == (hasTrain ? "trainval" : "val"); });
    return lists;
}

std::vector<Index> imagesOnList(Dataset& dataset, const std::string& list, const FileNames& images) {
    const std::string_view home = std::string_view(list).substr(0, list.rfind("ImageSets/"));
    std::unordered_map<std::string_view, Index> byStem;
    for (Index image = 0; image < std::ssize(images); ++image)
        if (images[image].starts_with(home))
            byStem.emplace(stemOf(images[image]), image);
    std::vector<Index> listed;
    try {
        const Bytes text = readLabelFile(dataset.pathTo(list));
        for (Index number = 0; const std::string_view line : linesOf(text)) {
            ++number;
            if (const auto found = byStem.find(fileNameOf(line)); found != byStem.end())
                listed.push_back(found->second);
            else if (!line.empty())
                dataset.defects.add(Defect::MissingImage,
                                    {.detail = "there is no image " + printable(line), .file = list, .line = number});
        }
    } catch (const InputError& error) {
        dataset.defects.add(Defect::BadLabel, {.detail = error.what(), .file = list});
    }
    return listed;
}

} // namespace

PlacedImages placeByFolders(const Path& root, const FileNames& images) {
    PlacedImages placed{{.root = root}};
    FolderNames folders;
    for (const std::string_view image : images)
        if (!folders.contains(folderOf(image)))
            folders[folderOf(image)] = split(folderOf(image), "/");
    if (folders.empty())
        return placed;
    const std::optional<std::size_t> depth = depthOfSplitFolders(folders);
    if (depth)
        keepFirstFold(folders, *depth);
    placed.depthOfSplits = depth ? static_cast<Index>(*depth) + 1 : sharedDepthOf(folders);
    ImagesBySplit bySplit;
    std::map<std::string_view, std::vector<Index>*> membersOfFolder;
    for (const auto& [folder, parts] : folders) {
        std::optional<Split> own = Split::whole();
        if (depth)
            own = *depth < parts.size() ? splitNamedBy(parts[*depth]) : std::nullopt;
        membersOfFolder[folder] = own ? &bySplit[{own->role, own->name}] : nullptr;
    }
    for (Index image = 0; image < std::ssize(images); ++image)
        if (std::vector<Index>* members = membersOfFolder[folderOf(images[image])])
            members->push_back(image);
    addItems(placed, images, bySplit);
    return placed;
}

PlacedImages placeByImageSets(DatasetFiles& files, const FileNames& images, std::string_view task) {
    const FileNames lists = imageSetsIn(files, task);
    if (lists.empty())
        return placeByFolders(files.root(), images);
    PlacedImages placed{{.root = files.root()}};
    ImagesBySplit bySplit;
    for (const std::string_view list : lists) {
        const Split own = splitNamedBy(stemOf(list)).value();
        std::ranges::copy(imagesOnList(placed.dataset, std::string(list), images),
                          std::back_inserter(bySplit[{own.role, own.name}]));
    }
    addItems(placed, images, bySplit);
    return placed;
}

} // namespace ti
