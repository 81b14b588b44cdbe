#include "core/diagnose/detectors/targets/box_search.hpp"

namespace ti {
namespace {

double shareInside(const Corners& crossed, Sides image) {
    const Corners box = crossed.uncrossed();
    const double across = std::min(box.right, image.width) - std::max(box.left, 0.0);
    const double down = std::min(box.bottom, image.height) - std::max(box.top, 0.0);
    return across <= 0 || down <= 0 ? 0 : across * down / (box.width() * box.height());
}

/// Whether all boxes fit if y comes before x, as in TensorFlow.
bool fitWithAxesSwapped(const BoxSet& set) {
    std::vector<BoxesOfImage> swapped = set.images;
    for (BoxesOfImage& one : swapped)
        std::swap(one.image.width, one.image.height);
    return invalidShareOf(set.reading.format, swapped) == 0;
}

Action bringingInside(const BoxSet& set, const Annotations& annotations, Index item) {
    const std::optional<Sides>& source = annotations.sourceSizes[item];
    const BoxesOfImage onSource{source.value_or(Sides{}), set.images[item].boxes};
    const bool fitsSource =
        source && !set.reading.format.normalized && invalidShareOf(set.reading.format, {&onSource, 1}) == 0;
    if (const Pipeline scaling = scalingFromSource(annotations, item);
        fitsSource && set.hasFourColumns && std::ranges::count(set.keys, set.keys[item]) == 1 && !scaling.empty())
        return {"Resize the boxes with their image: they are still at the size of its source.", scaling};
    const std::string text =
        "Give the boxes every resize, crop and pad that their image gets, and then clip them to it.";
    return resizingAdvice(
        fitWithAxesSwapped(set) ? text + " They would also fit with x and y swapped, as TensorFlow has them." : text);
}

void detectBoxesOutside(SampleCase& whole) {
    // Person datasets also annotate the hidden part of a body, so a few boxes reach over the edge by up to half.
    constexpr double kMostOverEdge = 1.0 / 3;
    constexpr double kLeastInside = 0.4;
    for (const BoxSet& set : whole.annotations.frames.empty() ? std::span<const BoxSet>() : whole.annotations.boxes) {
        const FoundBoxes found =
            FoundBoxes::in(set, [&](const Corners& box, Index item) { return box.leaves(set.images[item].image); });
        if (found.count == 0)
            continue;
        const FoundBoxes lost = FoundBoxes::in(set, [&](const Corners& box, Index item) {
            const Sides image = set.images[item].image;
            return box.leaves(image) && shareInside(box, image) < kLeastInside;
        });
        const Sides image = set.images[found.items.front()].image;
        Evidence evidence = found.evidence(set, "not wholly inside the image");
        evidence.add(" Its image is {width} wide and {height} high.",
                     {Fact::number("width", image.width, 6), Fact::number("height", image.height, 6)});
        whole.report(found.locating(
            {.id = FindingId::BoxesOutside,
             .basis = FindingBasis::Fact,
             .title = "boxes lie outside their image",
             .predicate = Predicate{"has boxes outside the image", "have boxes outside the image"},
             .evidence = evidence,
             .fix = bringingInside(set, whole.annotations, found.items.front()),
             .routine = lost.count == 0 && static_cast<double>(found.count) <=
                                               std::max(kMostOverEdge * static_cast<double>(found.among), 1.0)},
            set, whole));
    }
}

} // namespace

const Detectors detectors::kBoxesOutside{.sample = detectBoxesOutside};

} // namespace ti
