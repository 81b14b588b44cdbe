#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/splits.hpp"

namespace ti {

std::optional<Dataset> readPlainFolder(DatasetFiles& files, const Control& /*control*/) {
    Dataset dataset = placeByFolders(files.root(), files.imagesAndTensors()).dataset;
    dataset.unreadLabelFiles = std::ssize(files.withExtension({".txt", ".xml", ".json", ".csv"}));
    return dataset;
}

} // namespace ti
