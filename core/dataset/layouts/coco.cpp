#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/layouts/coco_file.hpp"
#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/pairing.hpp"
#include "core/dataset/layouts/path_words.hpp"
#include "core/io/files/input_file.hpp"

#include <fmt/core.h>

#include <utility>

namespace ti {
namespace {

std::optional<Split> splitOfCocoFile(std::string_view file) {
    std::optional<Split> found;
    for (const std::string& name : split(file, "/"))
        if (const std::optional<Split> named = splitNamedBy(name))
            found = named;
    return found;
}

/// One file for each split. COCO has several, of which the instances label every class.
std::vector<Split> cocoSplitsIn(DatasetFiles& files) {
    // More than this in a folder are one file for each image, as LabelMe writes them.
    constexpr std::size_t kMostJsonFiles = 50;
    FileNames candidates = files.entry().empty() ? files.withExtension({".json"}) : FileNames{files.entry()};
    std::map<std::string_view, std::size_t> inFolder;
    for (const std::string_view file : candidates)
        ++inFolder[folderOf(file)];
    std::erase_if(candidates, [&](std::string_view file) { return inFolder[folderOf(file)] > kMostJsonFiles; });
    const auto rankOf = [](std::string_view file) {
        const auto has = [&](std::string_view word) { return fileNameOf(file).find(word) != std::string_view::npos; };
        return std::pair(!has("instances"), has("captions") || has("panoptic"));
    };
    std::ranges::stable_sort(candidates, {}, rankOf);
    std::vector<Split> splits;
    for (const std::string_view file : candidates) {
        Split own = splitOfCocoFile(file).value_or(Split::whole());
        own.labelFile = file;
        if (std::ranges::count(splits, own.name, &Split::name) == 0 && isCocoFile(files.root() / pathOf(file)))
            splits.push_back(own);
    }
    // A failed export leaves an empty file, which shows nothing of its format.
    for (const std::string_view file : splits.empty() ? FileNames() : candidates)
        if (const std::optional<Split> own = splitOfCocoFile(file);
            own && std::ranges::count(splits, own->name, &Split::name) == 0)
            if (FileStamp::of(files.root() / pathOf(file)).size == 0)
                splits.push_back({own->name, own->role, std::string(file)});
    if (splits.size() > 1) // A file with no split in its name is the one that the others were cut from.
        std::erase_if(splits, [](const Split& one) { return one.name == Split::whole().name; });
    std::ranges::stable_sort(splits, {}, &Split::role);
    return splits;
}

/// Finds the files that a COCO file names. It does not say what folder those are relative to.
class ImageFinder {
public:
    explicit ImageFinder(FileNames images) : m_images(std::move(images)), m_isUsed(m_images.size()) {
        std::ranges::sort(m_images);
        for (Index image = 0; image < std::ssize(m_images); ++image)
            m_byName.emplace_back(fileNameOf(m_images[image]), image);
        std::ranges::sort(m_byName);
    }

    /// The folder that has most of the file's first images. The split's own folder wins among those with as many.
    [[nodiscard]] std::string folderFor(const CocoFile& file, const Split& split) const {
        constexpr std::size_t kVoters = 200;
        std::map<std::string_view, Index> votes;
        for (const CocoImage& image : std::span(file.images).first(std::min(file.images.size(), kVoters)))
            for (const auto& [name, number] : named(image.fileName))
                if (const std::string_view path = m_images[number]; path.ends_with(image.fileName))
                    ++votes[path.substr(0, path.size() - image.fileName.size())];
        const auto merit = [&](const std::pair<const std::string_view, Index>& vote) {
            return std::pair(isFolderOf(split, vote.first), vote.second);
        };
        return std::string(votes.empty() ? folderOf(split.labelFile)
                                         : std::ranges::max_element(votes, {}, merit)->first);
    }

    /// A name with the folders of another machine is found by its last part, if only one file can be meant.
    [[nodiscard]] std::optional<std::string_view> take(const std::string& folder, const std::string& name,
                                                       const Split& split) {
        // The frames of many videos may have one name, so those with a name are sorted by their paths.
        constexpr std::size_t kMostNamesakes = 16;
        const std::span<const NamedImage> namesakes = named(name);
        const auto pathOfImage = [&](const NamedImage& image) { return m_images[image.second]; };
        const std::string path = folder + name;
        std::vector<Index> found;
        for (const NamedImage& image : std::ranges::equal_range(namesakes, std::string_view(path), {}, pathOfImage))
            found.push_back(image.second);
        if (found.empty() && !folderOf(name).empty() && namesakes.size() <= kMostNamesakes)
            for (const NamedImage& image : namesakes)
                if (namesakes.size() == 1 || isFolderOf(split, folderOf(pathOfImage(image))))
                    found.push_back(image.second);
        if (found.size() != 1)
            return std::nullopt;
        m_isUsed[found[0]] = true;
        return m_images[found[0]];
    }

    [[nodiscard]] FileNames takeAllOf(const Split& split) {
        FileNames images;
        for (std::size_t number = 0; number < m_images.size(); ++number)
            if (isFolderOf(split, folderOf(m_images[number]))) {
                m_isUsed[number] = true;
                images.push_back(m_images[number]);
            }
        return images;
    }

    [[nodiscard]] FileNames unused() const {
        FileNames images;
        for (std::size_t number = 0; number < m_images.size(); ++number)
            if (!m_isUsed[number])
                images.push_back(m_images[number]);
        return images;
    }

private:
    using NamedImage = std::pair<std::string_view, Index>;

    [[nodiscard]] std::span<const NamedImage> named(std::string_view path) const {
        return std::ranges::equal_range(m_byName, fileNameOf(path), {}, &NamedImage::first);
    }

    static bool isFolderOf(const Split& split, std::string_view folder) {
        const std::optional<Split> own = splitOfCocoFile(folder);
        return own && own->name == split.name;
    }

    FileNames m_images;
    std::vector<bool> m_isUsed;
    std::vector<NamedImage> m_byName;
};

/// The dataset's id for each of the file's. A class is known by its name, and keeps the first file's id.
std::map<std::int32_t, std::int32_t> mergeCategories(Dataset& dataset, const CocoFile& file, const Split& split) {
    std::map<std::string, Index> idOfName;
    for (const auto& [id, name] : dataset.classNames)
        idOfName[name] = id;
    std::map<std::int32_t, std::int32_t> ids;
    for (const auto& [own, name] : file.categories) {
        const auto sameId = dataset.classNames.find(own);
        Index id = own;
        std::string conflict;
        const bool agrees = sameId != dataset.classNames.end() && sameId->second == name;
        if (!agrees && idOfName.contains(name)) {
            id = idOfName[name];
            conflict = fmt::format("{} has the id {} here, and {} in {}", name, own, id, dataset.splits[0].name);
        } else if (!agrees && sameId != dataset.classNames.end()) {
            id = dataset.classNames.rbegin()->first + 1;
            conflict =
                fmt::format("the id {} is {} here, and {} in {}", own, name, sameId->second, dataset.splits[0].name);
        }
        if (!conflict.empty())
            dataset.defects.add(Defect::CategoryIdsDiffer, {.detail = conflict, .file = split.labelFile});
        dataset.classNames.emplace(id, name);
        ids[own] = static_cast<std::int32_t>(id);
    }
    return ids;
}

void addCocoSplit(Dataset& dataset, CocoFile file, const Split& split, ImageFinder& finder) {
    const std::int32_t splitNumber = dataset.numberOf(split);
    const std::map<std::int32_t, std::int32_t> ids = mergeCategories(dataset, file, split);
    const std::string folder = finder.folderFor(file, split);
    std::vector<Index> itemOfImage(file.images.size(), AuditCase::kNone);
    for (std::size_t number = 0; number < file.images.size(); ++number) {
        CocoImage& image = file.images[number];
        if (image.fileName.empty()) {
            if (file.isWhole && !image.objects.empty())
                dataset.defects.add(Defect::MissingImage,
                                    {.detail = "an annotation has an image_id that is not in images",
                                     .file = split.labelFile,
                                     .line = image.objects[0].line});
            continue;
        }
        const std::optional<std::string_view> path = finder.take(folder, image.fileName, split);
        if (!path) {
            dataset.defects.add(Defect::MissingImage, {.detail = "it is listed in " + printable(split.labelFile),
                                                       .file = folder + image.fileName});
            continue;
        }
        const Index item = itemOfImage[number] = std::ssize(dataset.items);
        for (LabelledObject& object : image.objects) {
            const auto known = ids.find(object.classId);
            object.hasKnownClass = known != ids.end();
            if (object.hasKnownClass)
                object.classId = known->second;
            else if (file.isWhole)
                dataset.defects.add(Defect::UnknownClass,
                                    {item, fmt::format("category_id {} is not in categories", object.classId),
                                     split.labelFile, object.line, AuditCase::kNone, &object - image.objects.data()});
        }
        image.objects.shrink_to_fit();
        dataset.items.push_back({.image = std::string(*path),
                                 .objects = std::move(image.objects),
                                 .statedWidth = image.width,
                                 .statedHeight = image.height,
                                 .split = splitNumber});
    }
    for (const CocoFile::Flaw& flaw : file.flaws)
        dataset.defects.add(Defect::BadLabel, {flaw.image ? itemOfImage[*flaw.image] : AuditCase::kNone, flaw.detail,
                                               split.labelFile, flaw.line});
}

/// Adds the folders of the splits that have no file of annotations, as a test set often has none.
void addUnlabelledSplits(std::vector<Split>& splits, const FileNames& images) {
    if (splits[0].name == Split::whole().name)
        return;
    std::string_view known;
    for (const std::string_view image : images) {
        if (std::exchange(known, folderOf(image)) == folderOf(image))
            continue;
        if (const std::optional<Split> own = splitOfCocoFile(known);
            own && std::ranges::count(splits, own->role, &Split::role) == 0)
            splits.push_back(*own);
    }
    std::ranges::stable_sort(splits, {}, &Split::role);
}

} // namespace

bool isCocoFile(const Path& file) {
    if (extensionOf(file) != ".json")
        return false;
    // Its lists come in any order, and each may be long.
    constexpr Index kEnoughBytes = 1 << 20;
    const std::string start = partOfFile(file, 0, kEnoughBytes);
    const auto has = [&](std::string_view word) { return start.find(word) != std::string::npos; };
    const bool listsImages = has("\"images\"") && (has("\"file_name\"") || has("\"coco_url\""));
    return listsImages || (has("\"annotations\"") && has("\"image_id\""));
}

std::optional<Dataset> readCoco(DatasetFiles& files, const Control& control) {
    std::vector<Split> splits = cocoSplitsIn(files);
    if (splits.empty())
        return std::nullopt;
    if (files.entry().empty())
        addUnlabelledSplits(splits, files.images());
    Dataset dataset{.root = files.root(), .boxFormat = BoxFormat{BoxForm::Xywh}};
    ImageFinder finder(files.images());
    for (const Split& split : splits) {
        const double done = static_cast<double>(dataset.splits.size()) / static_cast<double>(splits.size());
        const Control stage = control.stage(done, done + 1 / static_cast<double>(splits.size()));
        if (!split.labelFile.empty())
            addCocoSplit(dataset, CocoFile::read(dataset.pathTo(split.labelFile), stage), split, finder);
        else
            for (const std::string_view image : finder.takeAllOf(split))
                dataset.items.push_back({.image = std::string(image), .split = dataset.numberOf(split)});
    }
    reportUnlabelled(dataset, [&](Index item) { return !dataset.labelFileOf(dataset.items[item]).empty(); });
    for (const std::string_view image : files.entry().empty() ? finder.unused() : FileNames())
        dataset.leaveOut(image);
    return dataset;
}

} // namespace ti
