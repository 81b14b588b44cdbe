#pragma once

#include "core/base/control.hpp"
#include "core/base/path.hpp"
#include "core/dataset/defects.hpp"
#include "core/io/class_names.hpp"
#include "core/meaning/targets/box_format.hpp"

namespace ti {

/// In the order in which a model meets them.
enum class SplitRole : std::uint8_t { Train, Validation, Test };

struct Split {
    std::string name;
    SplitRole role = SplitRole::Train;
    std::string labelFile; ///< Set if one file labels the whole split.

    /// The only split of a dataset that has none.
    [[nodiscard]] static Split whole() { return {"all"}; }
};

/// A box, or the bounds of a polygon or a mask. It is small, since a dataset may have millions.
struct LabelledObject {
    std::array<float, 4> numbers{}; ///< In the dataset's `boxFormat`.
    std::int32_t classId = 0;
    std::uint32_t line : 30 = 0;
    std::uint32_t isCrowd : 1 = 0;
    std::uint32_t hasKnownClass : 1 = 1;

    [[nodiscard]] static LabelledObject of(const BoxNumbers& box, std::int32_t classId, Index line);
    [[nodiscard]] Corners corners(BoxFormat format, Sides image) const {
        return Corners::of({numbers[0], numbers[1], numbers[2], numbers[3]}, format, image);
    }
};

/// One image or tensor with its labels. Paths are relative to the dataset's root.
struct DatasetItem {
    std::string image;
    std::string labelFile;
    std::string mask;
    std::vector<LabelledObject> objects;
    std::optional<std::int32_t> classId; ///< Of the whole image.
    std::int32_t statedWidth = 0;        ///< 0 unless the labels state a size.
    std::int32_t statedHeight = 0;
    std::int32_t split = 0;
};

/// How a dataset's labels are stored.
struct DatasetLayout {
    std::string_view id;
    std::string_view title;
};

/// A dataset as its files and labels describe it. No image has been read.
struct Dataset {
    Path root;
    DatasetLayout layout;
    std::vector<Split> splits;      ///< By role.
    std::vector<DatasetItem> items; ///< By split.
    ClassNames classNames;
    std::optional<BoxFormat> boxFormat;
    bool hasMasks = false;
    Index leftOut = 0; ///< The images that are in no split.
    std::string firstLeftOut;
    Index unreadLabelFiles = 0; ///< The files that may hold labels, in a format that is not known.
    DefectLog defects;          ///< What reading the labels has found.

    [[nodiscard]] Path pathTo(const std::string& file) const { return root / pathOf(file); }
    [[nodiscard]] const std::string& labelFileOf(const DatasetItem& item) const {
        return item.labelFile.empty() ? splits[item.split].labelFile : item.labelFile;
    }
    [[nodiscard]] SplitRole roleOf(Index item) const { return splits[items[item].split].role; }
    [[nodiscard]] bool isSameFile(Index one, Index other) const { return items[one].image == items[other].image; }
    [[nodiscard]] std::span<const DatasetItem> itemsOfSplit(std::int32_t split) const {
        return std::ranges::equal_range(items, split, {}, &DatasetItem::split);
    }
    /// The training split, if there is one with images.
    [[nodiscard]] const Split& firstSplit() const { return splits[items[0].split]; }
    /// The name of its folder.
    [[nodiscard]] std::string name() const;
    /// The class's name, or its id if it has none.
    [[nodiscard]] std::string titleOf(Index classId) const;
    void leaveOut(std::string_view image);
    /// The number of the split with this name, which is added if it is new.
    std::int32_t numberOf(const Split& split);
};

/// Reads the labels of a folder, a YOLO data file or a COCO file. It rejects one with no images, or beyond the limits.
[[nodiscard]] Dataset readDataset(const Path& path, const Control& control);
/// Whether the file is a YOLO data file or a COCO file.
[[nodiscard]] bool describesDataset(const Path& file);

} // namespace ti
