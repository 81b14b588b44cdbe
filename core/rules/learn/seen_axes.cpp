#include "core/rules/learn/seen_axes.hpp"

#include "core/base/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace ti {
namespace {

/// A prefix that makes an axis name unique to this tensor, such as "targets.area" for "targets.*.area".
std::string stemOf(const SeenTensor& seen) {
    if (!seen.list)
        return lowered(seen.name);
    const std::string stem = joined(split(lowered(seen.name), ".*"), ".");
    return stem.empty() ? "member" : stem;
}

bool sharesBatchAxis(const SeenTensor& seen, std::span<const SeenTensor> all) {
    return !seen.list && seen.rank() > 0 && std::ranges::any_of(all, [&](const SeenTensor& other) {
        const bool hasBatch =
            !other.list && other.rank() > 0 && (other.axes.find(AxisRole::Batch) == 0 || !other.holdsImages);
        return &other != &seen && hasBatch && other.sizesAlong(0) == seen.sizesAlong(0);
    });
}

/// Whether a tensor of rank 3 ends in the height and width of a batch's images.
bool coversImages(const Shape& shape, std::span<const SeenTensor> all) {
    return std::ranges::any_of(all, [&](const SeenTensor& other) {
        const Shape& images = other.observations[0].shape;
        return isBatched(other.axes.layout()) && images[other.axes.row()] == shape[1] &&
               images[other.axes.column()] == shape[2];
    });
}

/// Whether the tensor may have one row per object. The shape cannot decide: a padded table of boxes, the keypoints of
/// many people, and the masks of three objects all have the shape of an image.
bool mayHoldObjects(const SeenTensor& seen) {
    const Clues& clues = seen.clues;
    if (clues.namesBoxes() || clues.namesKeypoints())
        return true;
    const bool mayBeInstanceMasks = clues.namesLabelMap() && !clues.namesPadding() && seen.rank() == 3;
    return mayBeInstanceMasks || (seen.rank() < 4 && !seen.holdsImages);
}

struct ObjectAxis {
    int axis = 0;
    bool countsBoxes = false; ///< The axis is sure to have the same length as the sample's list of boxes.
};

std::optional<ObjectAxis> objectAxisOf(const SeenTensor& seen, std::span<const SeenTensor> all) {
    if (seen.holdsBoxes())
        return ObjectAxis{seen.rank() - 2, true};
    // A flat table next to a batch of images has one row for each object in the whole batch.
    const auto isOtherBatch = [&](const SeenTensor& other) {
        return other.holdsPhotos && !other.list && other.axes.find(AxisRole::Batch) == 0 &&
               other.sizesAlong(0) != seen.sizesAlong(0);
    };
    const bool hasBoxesBeside = std::ranges::any_of(all, &SeenTensor::holdsBoxes);
    const bool isFloatTable = !seen.list && seen.rank() == 2 && !seen.holdsIntegers;
    if (isFloatTable && !hasBoxesBeside && std::ranges::any_of(all, isOtherBatch))
        return ObjectAxis{};
    if (seen.rank() == 0 || !mayHoldObjects(seen))
        return std::nullopt;
    bool isShownFixed = false;
    for (const SeenTensor& boxes : all) {
        const int axis = boxes.rank() - 2;
        if (boxes.list != seen.list || !boxes.holdsBoxes() || axis >= seen.rank())
            continue;
        // Equal lengths may be chance, as with an image's (height, width) and two boxes, unless the count varies.
        if (boxes.sizesAlong(axis) == seen.sizesAlong(axis))
            return ObjectAxis{axis, boxes.variesAlong(axis) || seen.clues.namesClasses()};
        isShownFixed = !seen.variesAlong(0);
    }
    return seen.list && !isShownFixed ? std::optional(ObjectAxis{}) : std::nullopt;
}

std::vector<std::string> axisNamesOf(const SeenTensor& seen, const std::optional<ObjectAxis>& objects,
                                     std::span<const SeenTensor> all) {
    const int rank = seen.rank();
    if (seen.holdsPatches && rank > 1)
        return rank == 2 ? std::vector<std::string>{"patch", "value"}
                         : std::vector<std::string>{"batch", "patch", "value"};
    if (!objects && seen.holdsImages && seen.axes.layout() == Layout::None)
        return seen.axes.names();
    if (!objects) {
        const bool sharesBatch = sharesBatchAxis(seen, all);
        if (rank == 3 && sharesBatch && coversImages(seen.observations[0].shape, all))
            return {"batch", "height", "width"};
        if (rank == 4 || (seen.holdsImages && !(rank == 2 && sharesBatch)))
            return Axes::of(seen.axes.layout(), seen.observations[0].shape).names();
        if (rank == 2 && seen.holdsIntegers && !seen.list)
            return {"batch", "token"};
    }
    std::vector<std::string> names;
    for (int axis = 0; axis < rank; ++axis)
        names.push_back(axis == 0 && !seen.list ? "batch" : fmt::format("{}_axis{}", stemOf(seen), axis));
    if (!objects)
        return names;
    names[objects->axis] = objects->countsBoxes ? "box" : stemOf(seen) + "_count";
    if (seen.holdsBoxes())
        names.back() = "coordinate";
    return names;
}

SizeRange rangeOfSizes(const std::vector<Index>& sizes, bool isBatch) {
    const auto [least, most] = std::ranges::minmax(sizes);
    if (isBatch) // The last batch of an epoch is shorter.
        return {std::min<Index>(least, 1), most};
    return least == most ? SizeRange{least, most} : SizeRange{};
}

} // namespace

std::vector<std::vector<SeenAxis>> axesOfEach(std::span<const SeenTensor> all) {
    // Images that come with a padding mask are padded to the largest in each batch, so their size may vary.
    const bool padded = std::ranges::any_of(all, [&](const SeenTensor& seen) {
        return seen.clues.namesPadding() && seen.rank() == 3 && coversImages(seen.observations[0].shape, all);
    });
    std::map<std::string, std::pair<bool, std::vector<Index>>> usesByName;
    std::vector<std::vector<SeenAxis>> result;
    for (const SeenTensor& seen : all) {
        const std::optional<ObjectAxis> objects = objectAxisOf(seen, all);
        const std::vector<std::string> names = axisNamesOf(seen, objects, all);
        std::vector<SeenAxis>& axes = result.emplace_back();
        for (int axis = 0; axis < seen.rank(); ++axis) {
            const std::string& name = names[axis];
            const std::pair use(seen.list.has_value(), seen.sizesAlong(axis));
            const bool counts = objects && objects->axis == axis;
            // Axes with the same name must have equal sizes, so an axis whose sizes differ gets a name of its own.
            const bool matchesSharedSizes = usesByName.try_emplace(name, use).first->second == use;
            const bool free =
                counts || (name == "patch" && axis == 0) || (padded && (name == "height" || name == "width"));
            axes.push_back({matchesSharedSizes ? name : stemOf(seen) + "_" + name,
                            free ? SizeRange{} : rangeOfSizes(use.second, name == "batch"), counts});
        }
    }
    return result;
}

} // namespace ti
