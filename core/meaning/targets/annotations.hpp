#pragma once

#include "core/meaning/sample/linked_entries.hpp"
#include "core/meaning/targets/box_set.hpp"
#include "core/meaning/targets/mask_set.hpp"

namespace ti {

/// COCO's skeleton: the nose, and then eight pairs of left and right.
constexpr Index kCocoKeypoints = 17;

struct Keypoint {
    double x; ///< In pixels.
    double y;
    Index object;
    Index number; ///< The keypoint's index within its object.
};

/// The keypoints of one entry or list, without those that are unlabelled or hidden.
struct KeypointSet {
    std::vector<std::string> keys;
    std::vector<std::vector<Keypoint>> points;
    Index perObject = 0;
    bool normalized = false;
};

/// An entry that annotates the images, or the matching members of a list.
struct RelatedEntry {
    std::string name; ///< For a list, `*` stands for the index.
    std::vector<std::string> keys;
    Kind kind;
    std::optional<BoxReading> boxes;
};

/// What a sample's other entries say about its images, item by item.
struct Annotations {
    std::vector<RelatedEntry> related;
    /// The size that each item's boxes and keypoints refer to, which is less than the item's if that was padded.
    std::vector<Sides> frames;
    std::vector<std::optional<Sides>> sourceSizes; ///< The sizes before any resize, where the sample records them.
    std::vector<BoxSet> boxes;
    std::vector<KeypointSet> keypoints;
    std::vector<MaskSet> masks;
    std::vector<Index> classes;
    std::vector<std::string> fileNames;
    std::vector<CountMismatch> miscounts;
    std::shared_ptr<const ClassNames> classNames;

    [[nodiscard]] static Annotations of(const Sample& sample, const SampleImages& shown, const Control& control);

    /// The part of an item's `image` that its mask covers. That is the whole image, unless the mask has the size that
    /// the image had before padding.
    [[nodiscard]] Rect areaUnder(const MaskSet& set, Index item, const Rect& image) const;
    /// Whether there is anything to draw on the images.
    [[nodiscard]] bool hasOverlay() const;
};

/// The name of a class if it is known, and otherwise its id.
[[nodiscard]] std::string classTitle(Index id, const ClassNames* names);

} // namespace ti
