#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// No class id is larger than this, and any value up to it is safe to convert to an integer.
constexpr double kLargestId = 1e9;

struct LabelCount {
    Index id;
    Index count;
};

struct LabelMap {
    std::vector<LabelCount> counts; ///< Over the whole tensor. Fractional ids count towards the nearest whole one.

    /// The remaining fields are measured on a sample of the elements.
    Index regionIds = 0; ///< How many ids fill regions.
    Index edgeIds = 0;   ///< How many further ids occur only along the edges of regions.
    double fractionalShare = 0;
    double firstFraction = 0;
};

/// Recognizes a label map (segmentation mask) by its flat regions of a few whole numbers.
[[nodiscard]] std::optional<LabelMap> findLabelMap(const ImageView& view, const Statistics& statistics,
                                                   const Control& control);

/// Counts values that are known to be ids, even if they form no regions. Returns nothing if their range is too wide.
[[nodiscard]] std::optional<LabelMap> countLabels(const ImageView& view, const Statistics& statistics,
                                                  const Control& control);
/// Whether a sample of the values shows flat regions of ids. This needs no scan of the whole tensor.
[[nodiscard]] bool hasFlatIds(const ImageView& view);

} // namespace ti
