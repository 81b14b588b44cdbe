#pragma once

#include "core/io/class_names.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/meaning/targets/box_format.hpp"

#include <memory>
#include <span>
#include <vector>

namespace ti {

/// Detections are reported from this score on.
constexpr double kUsualScore = 0.25;
/// They are kept from this one on, so that a slider can show the weaker ones.
constexpr double kLowestScore = 0.05;
/// From this intersection over union on, two boxes of one class are taken for the same object.
constexpr double kSameObject = 0.5;
/// Boxes from 0 to 1 may reach a little beyond the image. A larger coordinate is in pixels.
constexpr double kLargestUnitCoordinate = 4;

struct Detection {
    Corners box;
    double score = 0;
    Index id = 0;
};

/// What a detector's outputs say, once they are decoded.
struct Detections {
    std::string_view head;               ///< Such as "YOLOv8's columns".
    Family usualInput = Family::Unknown; ///< What models with this head are mostly trained on.
    /// For each item of the batch: best first, and after non-maximum suppression.
    std::vector<std::vector<Detection>> items;
    std::vector<Detection> candidates; ///< The first item's best boxes before the suppression.
    double bestScore = 0;              ///< Of all items, however low it is.
    double busyShare = 0;              ///< The share of the first item's rows that reach `kUsualScore`.
    Index rows = 0;                    ///< For one item: its anchors, queries or listed boxes.
    /// Of a table that is decoded already: its rows from `kUsualScore` on that the suppression has removed.
    std::optional<Index> duplicates;
    bool hasRowForEachAnchor = false;
    std::optional<Index> classes; ///< Without a background class. A decoded table does not show how many there are.
    bool hasBackground = false;
    Index firstId = 0;          ///< This is 1 where the background is class 0.
    bool isNormalized = false;  ///< The boxes run from 0 to 1, since the input's size is not known.
    std::optional<Sides> input; ///< The input's size in pixels, if it is known or the anchors show it.
    /// The output only reads as this head once a reshape that should have been a transpose is undone.
    bool isReshaped = false;

    /// An item's detections from a score on.
    [[nodiscard]] std::span<const Detection> of(Index item, double leastScore = kUsualScore) const;
    /// The name of a detection's class. Nothing if there is none for it.
    [[nodiscard]] std::optional<std::string> nameOf(const Detection& detection, const ClassNames* names) const;
    /// The name, or else "class 3".
    [[nodiscard]] std::string titleOf(const Detection& detection, const ClassNames* names) const;
};

using DetectionsPtr = std::shared_ptr<const Detections>;

[[nodiscard]] double intersectionOverUnion(const Corners& a, const Corners& b);
[[nodiscard]] Corners scaledBox(const Corners& box, double across, double down);
/// Non-maximum suppression within each class. `candidates` must be sorted, best first.
[[nodiscard]] std::vector<Detection> suppressed(const std::vector<Detection>& candidates);

} // namespace ti
