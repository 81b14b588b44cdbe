#pragma once

#include "core/dataset/layouts/pairing.hpp"

namespace ti {

/// What a YOLO data file or a list of names says about the label files.
struct YoloSettings {
    std::optional<Index> classCount;
    std::optional<Index> keypointNumbers; ///< How many numbers follow a box.
    LabelPath labelPath = nullptr;
};

/// Reads the boxes and polygons of every item, and reports the items with no label file.
void readYoloLabels(Dataset& dataset, const YoloSettings& settings, const Control& control);
/// Whether the file's first line is a row of numbers. Nothing if it has no line.
[[nodiscard]] std::optional<bool> looksLikeYoloLabels(const Path& file);

} // namespace ti
