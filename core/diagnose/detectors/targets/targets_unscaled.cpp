#include "core/diagnose/detectors/targets/box_search.hpp"
#include "core/meaning/border.hpp"

#include <utility>

namespace ti {
namespace {

/// The bounding box of each object of each item, in pixels.
using PlacesByItem = std::vector<std::vector<Corners>>;

/// The box around all objects, as fractions of the width and height of their images.
Corners spanOf(const PlacesByItem& places, const std::function<Sides(Index)>& areaOf) {
    Corners span{1, 1, 0, 0};
    for (Index item = 0; item < std::ssize(places); ++item) {
        const Sides area = places[item].empty() ? Sides{} : areaOf(item);
        for (const Corners& place : places[item])
            span = {std::min(span.left, place.left / area.width), std::min(span.top, place.top / area.height),
                    std::max(span.right, place.right / area.width), std::max(span.bottom, place.bottom / area.height)};
    }
    return span;
}

/// The span must also reach the top left corner, which small objects near the centre do not.
bool isInTopLeftCorner(const Corners& span) {
    // About one object in three ends before this in both x and y, so a dozen all do so once in a million times.
    constexpr double kFurthest = 0.72;
    constexpr double kNearOrigin = 0.2;
    return std::max(span.right, span.bottom) < kFurthest && span.left < kNearOrigin * span.right &&
           span.top < kNearOrigin * span.bottom;
}

void judgePlaces(const PlacesByItem& places, const std::string& what, const std::vector<std::string>& keys,
                 const Pipeline& scaling, const SampleCase& whole) {
    constexpr Index kFewestObjects = 12;
    // The objects of one image may well be all in one part of it.
    constexpr Index kFewestImages = 4;
    std::vector<Index> items;
    Index objects = 0;
    for (Index item = 0; item < std::ssize(places); ++item) {
        objects += std::ssize(places[item]);
        if (!places[item].empty())
            items.push_back(item);
    }
    if (objects < kFewestObjects || std::ssize(items) < kFewestImages ||
        !isInTopLeftCorner(spanOf(places, [&](Index item) { return whole.annotations.frames[item]; })))
        return;
    // Images that were padded on the right and below rightly have their objects in the top left corner.
    const Corners span = spanOf(places, [&](Index item) {
        const Rect content = contentOf(whole.inspection.view.item(item));
        return Sides{static_cast<double>(content.right()), static_cast<double>(content.bottom())};
    });
    if (!isInTopLeftCorner(span))
        return;
    const std::string text = "Resize the " + what + " with their image.";
    whole.report({.id = FindingId::TargetsUnscaled,
                  .title = "the " + what + " seem to be at the scale of a smaller image",
                  .evidence = {"all {objects} lie within the left {across} and the top {down} of their images.",
                               {Fact::count("objects", objects, "object"), Fact::share("across", span.right),
                                Fact::share("down", span.bottom)}},
                  .fix = scaling.empty() ? resizingAdvice(text) : Action{text, scaling},
                  .items = items,
                  .tensor = keys[0]});
}

PlacesByItem placesOf(const BoxSet& set) {
    PlacesByItem places(set.images.size());
    for (Index item = 0; item < std::ssize(places); ++item)
        for (Index box = 0; box < std::ssize(set.images[item].boxes); ++box)
            places[item].push_back(set.cornersOf(item, box).uncrossed());
    return places;
}

PlacesByItem placesOf(const KeypointSet& set) {
    PlacesByItem places(set.points.size());
    for (std::size_t item = 0; item < places.size(); ++item) {
        Index object = -1;
        for (const Keypoint& point : set.points[item]) {
            if (std::exchange(object, point.object) != point.object)
                places[item].push_back({point.x, point.y, point.x, point.y});
            Corners& place = places[item].back();
            place = {std::min(place.left, point.x), std::min(place.top, point.y), std::max(place.right, point.x),
                     std::max(place.bottom, point.y)};
        }
    }
    return places;
}

void detectUnscaledTargets(SampleCase& whole) {
    const Annotations& annotations = whole.annotations;
    if (annotations.frames.empty())
        return;
    for (const BoxSet& set : annotations.boxes) {
        const bool ownEntry =
            set.hasFourColumns && set.keys.front() != set.keys.back() && !set.reading.format.normalized;
        if (set.named)
            judgePlaces(placesOf(set), "boxes", set.keys, ownEntry ? scalingFromSource(annotations, 0) : Pipeline{},
                        whole);
    }
    for (const KeypointSet& set : annotations.keypoints)
        judgePlaces(placesOf(set), "keypoints", set.keys, {}, whole);
}

} // namespace

const Detectors detectors::kTargetsUnscaled{.sample = detectUnscaledTargets};

} // namespace ti
