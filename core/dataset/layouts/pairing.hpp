#pragma once

#include "core/dataset/dataset.hpp"
#include "core/dataset/layouts/dataset_files.hpp"

namespace ti {

/// Which label file or mask belongs to which image.
struct Pairing {
    FileNames labelOfImage; ///< Empty for an image with none.
    Index pairs = 0;
    FileNames orphans; ///< The files with no image that lie among those with one, and are named like them.

    /// A pair has the same path, but for the extension and for words such as "images" and "masks". If that gives no
    /// pair at all, the names alone are compared.
    [[nodiscard]] static Pairing byName(const FileNames& images, const FileNames& labels);
};

struct ImagesAndMasks {
    FileNames images;
    Pairing masks;

    [[nodiscard]] static ImagesAndMasks among(const FileNames& imageFiles);
};

/// Where a loader looks for the labels of an image.
using LabelPath = std::string (*)(std::string_view image);

/// Reports the items that lack labels. In detection, a few of them are images of the background.
void reportUnlabelled(Dataset& dataset, const std::function<bool(Index item)>& isLabelled,
                      LabelPath whereLabelsBelong = nullptr);
void reportOrphans(Dataset& dataset, const FileNames& orphans);

} // namespace ti
