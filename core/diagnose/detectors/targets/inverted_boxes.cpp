#include "core/diagnose/detectors/targets/box_search.hpp"
#include "core/ops/boxes/uncross_boxes.hpp"

namespace ti {
namespace {

Action uncrossing(const BoxSet& set) {
    if (set.reading.format.form != BoxForm::Xyxy)
        return Action::advice("Keep each box's width and height above 0 when it is flipped or clipped.",
                              "A flip moves x to width - x - w, and leaves w as it is.");
    const std::string text = "When an image is flipped, swap its boxes' two corners as well as mirroring them: x1, x2 "
                             "= width - x2, width - x1.";
    if (!set.hasFourColumns)
        return Action::advice(text, "This has to change where the boxes are flipped.");
    const Action fix{text, {op::UncrossBoxes{}}};
    const BoxReading inferred = readBoxFormat(set.images);
    return inferred.fits && inferred.format != set.reading.format
               ? fix.approximate("the boxes would also be valid as " + inferred.format.title())
               : fix;
}

void detectInvertedBoxes(SampleCase& whole) {
    for (const BoxSet& set : whole.annotations.boxes) {
        const FoundBoxes found = FoundBoxes::in(set, [](const Corners& box, Index) { return box.isCrossed(); });
        if (found.count == 0)
            continue;
        // A negative size is always wrong, whereas crossed corners are wrong only if the format really is xyxy.
        const bool formatIsSure = set.reading.decided || set.reading.format.form != BoxForm::Xyxy;
        const bool certain = set.named && formatIsSure;
        whole.report(
            found.locating({.id = FindingId::InvertedBoxes,
                            .basis = certain ? FindingBasis::Fact : FindingBasis::Inferred,
                            .title = certain ? "boxes have crossed corners" : "boxes seem to have crossed corners",
                            .predicate = Predicate{"has boxes with crossed corners", "have boxes with crossed corners"},
                            .evidence = found.evidence(set, "inside out, with a width or height below 0"),
                            .fix = uncrossing(set)},
                           set, whole));
    }
}

} // namespace

const Detectors detectors::kInvertedBoxes{.sample = detectInvertedBoxes};

} // namespace ti
