#include "core/diagnose/detectors/targets/box_search.hpp"

namespace ti {
namespace {

bool missesContent(const Corners& box, const Rect& content) {
    return box.right <= static_cast<double>(content.left) || box.left >= static_cast<double>(content.right()) ||
           box.bottom <= static_cast<double>(content.top) || box.top >= static_cast<double>(content.bottom());
}

void detectBoxesInPadding(SampleCase& whole) {
    const Inspection& inspection = whole.inspection;
    const Annotations& annotations = whole.annotations;
    if (annotations.boxes.empty() || annotations.frames.empty() || inspection.find(FindingId::Padding) == nullptr)
        return;
    std::vector<Rect> contents;
    for (Index item = 0; item < inspection.view.items(); ++item)
        contents.push_back(contentOf(inspection.view.item(item)));
    for (const BoxSet& set : annotations.boxes) {
        const FoundBoxes found = FoundBoxes::in(set, [&](const Corners& box, Index item) {
            const bool isValid = !box.isCrossed() && !box.isEmpty() && !box.leaves(set.images[item].image);
            return isValid && missesContent(box, contents[item]);
        });
        if (found.count == 0 || !set.reading.fits)
            continue;
        const Rect& content = contents[found.items.front()];
        Evidence evidence = found.evidence(set, "wholly in the padding");
        evidence.add(" There the image starts at x {left}, y {top}.",
                     {Fact::count("left", content.left), Fact::count("top", content.top)});
        whole.report(found.locating(
            {.id = FindingId::BoxesInPadding,
             .title = "boxes lie in the padding, where there is nothing to see",
             .predicate = Predicate{"has a box in its padding", "have boxes in their padding"},
             .evidence = evidence,
             .fix = Action::advice(
                 "When an image is letterboxed, shift its boxes by the padding on the left and at the top.",
                 "Upstream: x = x * scale + pad_left, and y = y * scale + pad_top")},
            set, whole));
    }
}

} // namespace

const Detectors detectors::kBoxesInPadding{.sample = detectBoxesInPadding};

} // namespace ti
