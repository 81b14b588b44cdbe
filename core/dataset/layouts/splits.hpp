#pragma once

#include "core/dataset/dataset.hpp"
#include "core/dataset/layouts/dataset_files.hpp"

namespace ti {

/// A dataset with an item for each image that is in a split, and no labels yet.
struct PlacedImages {
    Dataset dataset;
    std::vector<Index> imageOfItem; ///< Its number among the images that were given.
    /// How many folders lead to the inside of a split, or to the last folder that all images share.
    Index depthOfSplits = 0;
};

/// Takes the splits from the names of the folders.
[[nodiscard]] PlacedImages placeByFolders(const Path& root, const FileNames& images);
/// Takes the splits from VOC's lists in ImageSets/`task`, or from the folders if there are none.
[[nodiscard]] PlacedImages placeByImageSets(DatasetFiles& files, const FileNames& images, std::string_view task);

} // namespace ti
