#pragma once

#include "core/dataset/dataset.hpp"
#include "core/dataset/layouts/dataset_files.hpp"

/// Each layout has one reader, which returns nothing if the files are not in that layout.
namespace ti {

[[nodiscard]] std::optional<Dataset> readYoloDataFile(DatasetFiles& files, const Control& control);
[[nodiscard]] std::optional<Dataset> readYoloFolder(DatasetFiles& files, const Control& control);
[[nodiscard]] std::optional<Dataset> readCoco(DatasetFiles& files, const Control& control);
[[nodiscard]] std::optional<Dataset> readVoc(DatasetFiles& files, const Control& control);
[[nodiscard]] std::optional<Dataset> readMaskFolders(DatasetFiles& files, const Control& control);
[[nodiscard]] std::optional<Dataset> readClassFolders(DatasetFiles& files, const Control& control);
[[nodiscard]] std::optional<Dataset> readPlainFolder(DatasetFiles& files, const Control& control);

[[nodiscard]] bool isYoloDataFile(const Path& file);
[[nodiscard]] bool isCocoFile(const Path& file);

} // namespace ti
