#pragma once

#include "core/diagnose/detector.hpp"

namespace ti {

/// The boxes of one set that pass some test.
struct FoundBoxes {
    Index count = 0;
    Index among = 0;
    std::vector<Index> items;
    Index firstBox = 0; ///< In the first of `items`.

    /// Finds none in a set that is in another format than the stated one.
    [[nodiscard]] static FoundBoxes in(const BoxSet& set, const std::function<bool(const Corners&, Index item)>& test);

    /// How many of the boxes are `what`, and the numbers of the first.
    [[nodiscard]] Evidence evidence(const BoxSet& set, std::string_view what) const;
    /// Returns the finding with its entry and items filled in.
    [[nodiscard]] Finding locating(Finding finding, const BoxSet& set, const SampleCase& whole) const;
};

/// For boxes and keypoints that were not resized with their image.
[[nodiscard]] Action resizingAdvice(std::string text);

/// Code that rescales one item's boxes from the source image's size; empty unless the sample records that size.
[[nodiscard]] Pipeline scalingFromSource(const Annotations& annotations, Index item);

} // namespace ti
