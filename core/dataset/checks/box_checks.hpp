#pragma once

#include "core/dataset/dataset.hpp"

namespace ti {

/// The size that an item's boxes refer to. Nothing if that is not known, as for an image that cannot be read.
using FrameOfItem = std::function<std::optional<Sides>(Index item)>;

/// Reports the boxes that are crossed, empty, outside or doubled, or else the one format that explains them.
void checkBoxes(const Dataset& dataset, const FrameOfItem& frameOf, DefectLog& log, const Control& control);

/// An even sample of the boxes, each as its centre and size from 0 to 1.
[[nodiscard]] std::vector<BoxNumbers> sampleOfBoxes(const Dataset& dataset, const FrameOfItem& frameOf);

} // namespace ti
