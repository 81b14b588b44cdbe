#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/pairing.hpp"
#include "core/dataset/layouts/path_words.hpp"
#include "core/dataset/layouts/yolo_labels.hpp"
#include "core/io/files/input_file.hpp"

#include <yaml-cpp/yaml.h>

#include <set>
#include <unordered_set>

namespace ti {
namespace {

namespace fs = std::filesystem;

/// What Ultralytics' data file says.
struct YoloDataFile {
    std::string base;                                  ///< Its `path`.
    std::vector<std::pair<Split, std::string>> places; ///< Folders of images, and lists of them.
    ClassNames names;
    YoloSettings settings;
};

void addPlaces(YoloDataFile& data, const Split& split, const YAML::Node& value) {
    if (value && value.IsScalar() && !value.Scalar().empty())
        data.places.emplace_back(split, value.Scalar());
    if (value && value.IsSequence())
        for (const YAML::Node& place : value)
            data.places.emplace_back(split, place.as<std::string>());
}

YoloDataFile parseDataFile(const Path& file) {
    if (FileStamp::of(file).size > limits::kYamlBytes)
        reject("it is over the limit of {} bytes for YAML", limits::kYamlBytes);
    const Bytes text = readLabelFile(file);
    try {
        const YAML::Node root = YAML::Load(std::string(text.text()));
        YoloDataFile data;
        if (root["path"] && root["path"].IsScalar())
            data.base = root["path"].Scalar();
        for (const Split& one : {Split{"train"}, {"val", SplitRole::Validation}, {"test", SplitRole::Test}})
            addPlaces(data, one, root[one.name]);
        if (root["nc"])
            data.settings.classCount = root["nc"].as<std::int32_t>();
        if (root["names"]) {
            data.names = parseClassNames(text.text(), NamesFormat::Yaml);
            data.settings.classCount = data.names.rbegin()->first + 1;
        }
        if (const YAML::Node shape = root["kpt_shape"])
            data.settings.keypointNumbers = Index{shape[0].as<std::uint16_t>()} * shape[1].as<std::uint16_t>();
        return data;
    } catch (const YAML::Exception& error) {
        reject("not valid YAML at line {}: {}", error.mark.line + 1, printable(error.msg));
    }
}

/// The place under `folder`. A data file often keeps the paths of another machine, so their start may be dropped.
std::optional<Path> locate(const Path& folder, std::string place) {
    std::ranges::replace(place, '\\', '/');
    // Without its split's name, "val/images" would become the folder of all the images.
    const auto namesSplit = [](std::string_view path) {
        return std::ranges::any_of(split(path, "/"),
                                   [](const std::string& name) { return splitNamedBy(name).has_value(); });
    };
    std::error_code error;
    for (std::string_view rest = place; !rest.empty() && (rest == place || namesSplit(rest) == namesSplit(place));) {
        if (Path path = (folder / pathOf(rest)).lexically_normal(); exists(path, error))
            return path;
        rest.remove_prefix(std::min(rest.find('/'), rest.size() - 1) + 1);
    }
    return std::nullopt;
}

/// The data file's own folder comes first, since `path` is stale in a copy of the dataset.
std::optional<Path> rootOf(const YoloDataFile& data, const Path& folder) {
    if (data.places.empty())
        return std::nullopt;
    for (const Path& root : {folder, folder / pathOf(data.base), folder.parent_path() / pathOf(data.base)})
        if (std::error_code error; exists(root / pathOf(data.places[0].second), error))
            return root.lexically_normal();
    return locate(folder, data.places[0].second) ? std::optional(folder) : std::nullopt;
}

/// Ultralytics replaces the last folder called "images".
std::string labelPathOf(std::string_view image) {
    std::string path = fmt::format("/{}{}.txt", folderOf(image), stemOf(image));
    constexpr std::string_view kImages = "/images/";
    if (const std::size_t at = path.rfind(kImages); at != std::string::npos)
        path.replace(at, kImages.size(), "/labels/");
    return path.substr(1);
}

std::string relativeTo(const Path& root, const Path& path) {
    return textOf(path.lexically_relative(root));
}

void addListedImages(Dataset& dataset, const Path& list, std::int32_t splitNumber, const Control& control) {
    const std::string listName = relativeTo(dataset.root, list);
    try {
        const Bytes text = readLabelFile(list);
        for (const std::string_view line : linesOf(text)) {
            control.throwIfCancelled();
            if (line.empty())
                continue;
            std::optional<Path> image = locate(list.parent_path(), std::string(line));
            if (!image)
                image = locate(dataset.root, std::string(line));
            if (image)
                dataset.items.push_back({.image = relativeTo(dataset.root, *image), .split = splitNumber});
            else
                dataset.defects.add(Defect::MissingImage, {.detail = "it is listed in " + printable(listName),
                                                           .file = textOf(pathOf(line).lexically_normal())});
        }
    } catch (const InputError& error) {
        dataset.defects.add(Defect::BadLabel, {.detail = error.what(), .file = listName});
    }
}

/// Also reports the label files of this folder that have no image.
void addFolderOfImages(Dataset& dataset, const Path& folder, std::int32_t splitNumber, const Control& control) {
    const auto namesIn = [&](const Path& place, const FileNames& files) {
        const std::string prefix = relativeTo(dataset.root, place / "");
        std::vector<std::string> names;
        for (const std::string_view file : files)
            names.push_back(prefix == "." || prefix == "./" ? std::string(file) : prefix + std::string(file));
        return names;
    };
    std::unordered_set<std::size_t> expected;
    for (std::string& image : namesIn(folder, DatasetFiles(folder, control).images())) {
        expected.insert(std::hash<std::string>()(labelPathOf(image)));
        dataset.items.push_back({.image = std::move(image), .split = splitNumber});
    }
    const Path labels = dataset.pathTo(labelPathOf(relativeTo(dataset.root, folder / "any"))).parent_path();
    if (std::error_code error; !is_directory(labels, error))
        return;
    for (const std::string& file : namesIn(labels, DatasetFiles(labels, control).withExtension({".txt"})))
        if (!expected.contains(std::hash<std::string>()(file)) && looksLikeYoloLabels(dataset.pathTo(file)) == true)
            reportOrphans(dataset, {file});
}

Dataset datasetOf(const YoloDataFile& data, const Path& root, const Path& file, const Control& control) {
    Dataset dataset{.root = root, .classNames = data.names};
    for (const auto& [split, place] : data.places) {
        const std::optional<Path> path = locate(root, place);
        std::error_code error;
        if (path && is_directory(*path, error))
            addFolderOfImages(dataset, *path, dataset.numberOf(split), control);
        else if (path)
            addListedImages(dataset, *path, dataset.numberOf(split), control);
        else if (split.role != SplitRole::Test) // Roboflow names a test set even if there is none.
            dataset.defects.add(Defect::MissingImage, {.detail = fmt::format("its {} is {}, which is not there",
                                                                             split.name, printable(place)),
                                                       .file = relativeTo(root, file)});
    }
    for (DatasetItem& item : dataset.items)
        if (std::string labels = labelPathOf(item.image); FileStamp::of(dataset.pathTo(labels)).size >= 0)
            item.labelFile = std::move(labels);
    readYoloLabels(dataset, data.settings, control);
    return dataset;
}

void leaveOutOthers(Dataset& dataset, const FileNames& images) {
    std::vector<std::size_t> used;
    for (const DatasetItem& item : dataset.items)
        used.push_back(std::hash<std::string_view>()(item.image));
    std::ranges::sort(used);
    for (const std::string_view image : images)
        if (!std::ranges::binary_search(used, std::hash<std::string_view>()(image)))
            dataset.leaveOut(image);
}

/// data.yaml is preferred, and otherwise the first by name.
std::optional<Path> dataFileIn(const Path& folder) {
    std::set<Path> found;
    std::error_code error;
    for (fs::directory_iterator child(folder, error); !error && child != fs::directory_iterator();
         child.increment(error))
        if (isYoloDataFile(child->path()))
            found.insert(child->path());
    if (found.empty())
        return std::nullopt;
    return found.contains(folder / "data.yaml") ? folder / "data.yaml" : *found.begin();
}

} // namespace

bool isYoloDataFile(const Path& file) {
    if (const std::string extension = extensionOf(file); extension != ".yaml" && extension != ".yml")
        return false;
    const std::string text = partOfFile(file, 0, limits::kYamlBytes);
    const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    return has("train") && (has("names") || has("nc:"));
}

std::optional<Dataset> readYoloDataFile(DatasetFiles& files, const Control& control) {
    const Path folder = absolute(files.root() / "").lexically_normal().parent_path();
    const bool isNamed = !files.entry().empty();
    const std::optional<Path> file = isNamed ? folder / pathOf(files.entry()) : dataFileIn(folder);
    if (!file || !isYoloDataFile(*file))
        return std::nullopt;
    YoloDataFile data;
    try {
        data = parseDataFile(*file);
    } catch (const InputError& error) {
        Dataset none;
        none.defects.add(Defect::BadLabel, {.detail = error.what(), .file = textOf(file->filename())});
        return none;
    }
    data.settings.labelPath = labelPathOf;
    const std::optional<Path> root = rootOf(data, folder);
    if (!root && isNamed)
        reject("its training images are not there; correct its `path` and `train`");
    if (!root)
        return std::nullopt;
    Dataset dataset = datasetOf(data, *root, *file, control);
    if (!isNamed && *root == folder)
        leaveOutOthers(dataset, files.images());
    return dataset;
}

} // namespace ti
