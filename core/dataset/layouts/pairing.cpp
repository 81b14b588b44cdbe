#include "core/dataset/layouts/pairing.hpp"

#include "core/base/printable.hpp"
#include "core/dataset/layouts/path_words.hpp"

#include <set>
#include <unordered_map>

namespace ti {
namespace {

/// Hashes stand for the names, since there may be millions.
std::vector<std::size_t> pairingKeysOf(const FileNames& files, bool withFolders) {
    std::vector<std::size_t> keys;
    std::string_view folder;
    std::string words;
    for (const std::string_view file : files) {
        if (withFolders && folderOf(file) != folder) {
            folder = folderOf(file);
            words = withoutKindsOfFile(folder);
        }
        std::string_view stem = stemOf(file);
        stem.remove_suffix(kindSuffixOf(stem).size());
        keys.push_back(std::hash<std::string>()(words + std::string(stem)));
    }
    return keys;
}

Pairing pairFiles(const FileNames& images, const FileNames& labels, bool withFolders) {
    const std::vector<std::size_t> labelKeys = pairingKeysOf(labels, withFolders);
    std::unordered_multimap<std::size_t, Index> labelsByKey;
    for (Index label = 0; label < std::ssize(labels); ++label)
        labelsByKey.emplace(labelKeys[label], label);
    const auto styleOf = [](std::string_view label) { return std::pair(folderOf(label), kindSuffixOf(stemOf(label))); };
    std::set<std::pair<std::string_view, std::string_view>> styles;
    std::vector<bool> hasImage(labels.size());
    Pairing pairing{FileNames(images.size())};
    for (Index image = 0; const std::size_t key : pairingKeysOf(images, withFolders)) {
        // A file with the image's very name is preferred, and otherwise the first.
        const auto rankOf = [&](Index label) {
            return std::pair(stemOf(labels[label]) != stemOf(images[image]), label);
        };
        std::optional<Index> best;
        for (auto [at, end] = labelsByKey.equal_range(key); at != end; ++at) {
            hasImage[at->second] = true;
            if (!best || rankOf(at->second) < rankOf(*best))
                best = at->second;
        }
        if (best) {
            pairing.labelOfImage[image] = labels[*best];
            styles.insert(styleOf(labels[*best]));
            ++pairing.pairs;
        }
        ++image;
    }
    for (Index label = 0; label < std::ssize(labels); ++label)
        if (!hasImage[label] && styles.contains(styleOf(labels[label])))
            pairing.orphans.push_back(labels[label]);
    return pairing;
}

} // namespace

Pairing Pairing::byName(const FileNames& images, const FileNames& labels) {
    if (labels.empty())
        return {FileNames(images.size())};
    Pairing pairing = pairFiles(images, labels, true);
    if (pairing.pairs > 0)
        return pairing;
    const std::vector<std::size_t> names = pairingKeysOf(labels, false);
    const bool areDistinct = std::set(names.begin(), names.end()).size() == names.size();
    return areDistinct ? pairFiles(images, labels, false) : pairing;
}

ImagesAndMasks ImagesAndMasks::among(const FileNames& imageFiles) {
    FileNames images;
    FileNames masks;
    for (const std::string_view file : imageFiles)
        (isNamedAsMask(file) ? masks : images).push_back(file);
    Pairing pairing = Pairing::byName(images, masks);
    // "mask" may also be a class, and then few of its files pair up.
    if (pairing.pairs == 0 || 4 * pairing.pairs < std::ssize(masks))
        return {imageFiles, {FileNames(imageFiles.size())}};
    return {std::move(images), std::move(pairing)};
}

void reportUnlabelled(Dataset& dataset, const std::function<bool(Index)>& isLabelled, LabelPath whereLabelsBelong) {
    // Ultralytics advises up to a tenth of background images.
    constexpr Index kItemsPerBackground = 5;
    std::vector<Index> total(dataset.splits.size());
    std::vector<std::vector<Index>> unlabelled(dataset.splits.size());
    for (Index item = 0; item < std::ssize(dataset.items); ++item) {
        ++total[dataset.items[item].split];
        if (!isLabelled(item))
            unlabelled[dataset.items[item].split].push_back(item);
    }
    for (std::size_t number = 0; number < unlabelled.size(); ++number) {
        const Index count = std::ssize(unlabelled[number]);
        const bool areFew = count == 1 || kItemsPerBackground * count <= total[number];
        Defect defect = dataset.boxFormat && areFew ? Defect::Background : Defect::MissingLabel;
        // Class folders cannot lose their labels, so a split with none has them elsewhere.
        const bool mayLackLabels =
            dataset.splits[number].role == SplitRole::Test || (!dataset.boxFormat && !dataset.hasMasks);
        if (count == total[number] && mayLackLabels)
            defect = Defect::UnlabelledSplit;
        for (const Index item : unlabelled[number])
            dataset.defects.add(defect,
                                {item, whereLabelsBelong
                                           ? "there is no " + printable(whereLabelsBelong(dataset.items[item].image))
                                           : ""});
    }
}

void reportOrphans(Dataset& dataset, const FileNames& orphans) {
    for (const std::string_view orphan : orphans)
        dataset.defects.add(Defect::OrphanLabel, {.file = std::string(orphan)});
}

} // namespace ti
