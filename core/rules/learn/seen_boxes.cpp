#include "core/rules/learn/seen_boxes.hpp"

#include "core/meaning/targets/box_reading.hpp"
#include "core/rules/keys/boxes/boxes_rule.hpp"

namespace ti {
namespace {

const SeenTensor* photosAmong(std::span<const SeenTensor> all) {
    const auto photoSizeOf = [](const SeenTensor& seen) {
        const bool isTarget = seen.clues.namesBoxes() || seen.clues.namesKeypoints() || seen.clues.namesLabelMap();
        const bool holdsPhotos = seen.holdsPhotos && seen.axes.hasImages() && !isTarget;
        return holdsPhotos ? elementCount(seen.observations[0].shape) : 0;
    };
    const auto best = std::ranges::max_element(all, {}, photoSizeOf);
    return photoSizeOf(*best) > 0 ? &*best : nullptr;
}

/// The size of the image that some boxes belong to. For a table that covers a whole list of images, this is the largest
/// width and height in the list.
Sides sidesAt(const SeenTensor::Observation& place, bool byMember, const SeenTensor& photos) {
    Sides largest;
    for (const SeenTensor::Observation& photo :
         std::ranges::equal_range(photos.observations, place.sample, {}, &SeenTensor::Observation::sample)) {
        if (byMember && photo.member != place.member)
            continue;
        largest.width = std::max(largest.width, static_cast<double>(photo.shape[photos.axes.column()]));
        largest.height = std::max(largest.height, static_cast<double>(photo.shape[photos.axes.row()]));
    }
    return largest;
}

} // namespace

RulePtr learnBoxes(const SeenTensor& boxes, std::span<const SeenTensor> all) {
    // Without images, only crossed corners and the edges at 0 and 1 tell the formats apart.
    const SeenTensor* photos = photosAmong(all);
    std::vector<BoxesOfImage> images;
    for (const SeenTensor::Observation& observation : boxes.observations)
        images.push_back(
            {photos != nullptr ? sidesAt(observation, boxes.list && photos->list, *photos) : kBoundlessImage,
             observation.boxes});
    const BoxReading reading = readBoxFormat(images);
    if (!reading.decided || !reading.fits)
        return nullptr;
    return std::make_shared<BoxesRule>(reading.format, photos != nullptr ? photos->name : "");
}

} // namespace ti
