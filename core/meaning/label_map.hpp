#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// No count of classes goes beyond this, and it is safe to convert to an integer.
constexpr double kLargestId = 1e9;

struct LabelCount {
    Index id;
    Index count;
};

struct LabelMap {
    std::vector<LabelCount> counts; ///< Over the whole tensor. Fractional ids count towards the nearest whole one.

    /// The rest comes from a sample of the elements.
    Index regionIds = 0; ///< How many ids fill regions.
    Index edgeIds = 0;   ///< How many more occur only along their edges.
    double fractionalShare = 0;
    double firstFraction = 0;
};

/// Recognizes flat regions of a few whole numbers.
[[nodiscard]] std::optional<LabelMap> findLabelMap(const ImageView& view, const Statistics& statistics,
                                                   const Control& control);

/// The same for values that are known to be ids, however rough. Nothing if they span too many to count.
[[nodiscard]] std::optional<LabelMap> countLabels(const ImageView& view, const Statistics& statistics,
                                                  const Control& control);
/// Whether a sample of the values shows such regions. It needs no scan.
[[nodiscard]] bool hasFlatIds(const ImageView& view);

} // namespace ti
