#include "core/dataset/dataset.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/printable.hpp"
#include "core/dataset/layouts/layouts.hpp"
#include "core/meaning/targets/annotations.hpp"

namespace ti {
namespace {

struct LayoutRow {
    DatasetLayout layout;
    std::optional<Dataset> (*read)(DatasetFiles&, const Control&);
};

/// In the order in which they are tried.
constexpr std::array kLayoutRows{
    LayoutRow{{"yolo", "YOLO"}, readYoloDataFile},
    LayoutRow{{"coco", "COCO"}, readCoco},
    LayoutRow{{"yolo", "YOLO"}, readYoloFolder},
    LayoutRow{{"voc", "VOC"}, readVoc},
    LayoutRow{{"masks", "Images and masks"}, readMaskFolders},
    LayoutRow{{"classes", "Class folders"}, readClassFolders},
    LayoutRow{{"plain", "No labels"}, readPlainFolder},
};

void reportEmptySplits(Dataset& dataset) {
    for (std::int32_t number = 0; number < std::ssize(dataset.splits); ++number)
        if (const Split& split = dataset.splits[number];
            split.role != SplitRole::Test && dataset.itemsOfSplit(number).empty())
            dataset.defects.add(Defect::EmptySplit, {.detail = split.name + " is empty"});
}

} // namespace

LabelledObject LabelledObject::of(const BoxNumbers& box, std::int32_t classId, Index line) {
    LabelledObject object{.classId = classId, .line = static_cast<std::uint32_t>(line)};
    std::ranges::transform(box, object.numbers.begin(), [](double number) { return static_cast<float>(number); });
    return object;
}

std::string Dataset::name() const {
    return textOf(absolute(root / "").lexically_normal().parent_path().filename());
}

std::string Dataset::titleOf(Index classId) const {
    return classTitle(classId, &classNames);
}

void Dataset::leaveOut(std::string_view image) {
    if (leftOut++ == 0)
        firstLeftOut = image;
}

std::int32_t Dataset::numberOf(const Split& split) {
    if (std::ranges::find(splits, split.name, &Split::name) == splits.end())
        splits.push_back(split);
    return static_cast<std::int32_t>(std::ranges::find(splits, split.name, &Split::name) - splits.begin());
}

bool describesDataset(const Path& file) {
    return isYoloDataFile(file) || isCocoFile(file);
}

Dataset readDataset(const Path& path, const Control& control) {
    return naming(printable(textOf(path)), [&] {
        DatasetFiles files(path, control);
        DefectLog ofOtherLayouts;
        for (const LayoutRow& row : kLayoutRows) {
            std::optional<Dataset> dataset = row.read(files, control);
            if (!dataset)
                continue;
            dataset->defects.merge(std::move(ofOtherLayouts));
            if (dataset->items.empty()) { // Its labels are damaged, or name no image that is there.
                ofOtherLayouts = std::move(dataset->defects);
                continue;
            }
            if (std::ssize(dataset->items) > limits::kDatasetFiles)
                reject("more than the limit of {} files", limits::kDatasetFiles);
            reportEmptySplits(*dataset);
            dataset->layout = row.layout;
            return std::move(*dataset);
        }
        reject("no tensors or images in {}", files.entry().empty() ? "it" : "its folder");
    });
}

} // namespace ti
