#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/pairing.hpp"
#include "core/dataset/layouts/splits.hpp"

namespace ti {

std::optional<Dataset> readMaskFolders(DatasetFiles& files, const Control& /*control*/) {
    const ImagesAndMasks found = ImagesAndMasks::among(files.images());
    if (found.masks.pairs == 0)
        return std::nullopt;
    PlacedImages placed = placeByImageSets(files, found.images, "Segmentation");
    Dataset& dataset = placed.dataset;
    dataset.hasMasks = true;
    for (Index item = 0; item < std::ssize(dataset.items); ++item)
        dataset.items[item].mask = found.masks.labelOfImage[placed.imageOfItem[item]];
    reportUnlabelled(dataset, [&](Index item) { return !dataset.items[item].mask.empty(); });
    reportOrphans(dataset, found.masks.orphans);
    return std::move(dataset);
}

} // namespace ti
