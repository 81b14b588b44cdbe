#pragma once

#include "core/dataset/dataset.hpp"
#include "core/meaning/sample/sample.hpp"

namespace ti {

/// One of the dataset's files, as a sample of its own. Unless it is huge, it is copied, so it may change afterwards.
[[nodiscard]] std::shared_ptr<const Sample> openDatasetFile(const Dataset& dataset, const std::string& file,
                                                            const Control& control);

/// An item's image with its labels, as the entries "image", "boxes", "labels" and "mask". The boxes are corners in
/// pixels.
[[nodiscard]] std::shared_ptr<const Sample> labelledSample(const Dataset& dataset, const DatasetItem& item,
                                                           const Tensor& image, const std::optional<Tensor>& mask);

/// The size of an image file's tensor once its EXIF orientation is applied, which is how labelling tools show it.
[[nodiscard]] Sides uprightSizeOf(const Tensor& image);

} // namespace ti
