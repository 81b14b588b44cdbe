#include "core/diagnose/detectors/targets/box_search.hpp"

namespace ti {
namespace {

void detectEmptyBoxes(SampleCase& whole) {
    for (const BoxSet& set : whole.annotations.boxes) {
        const FoundBoxes found = FoundBoxes::in(set, [](const Corners& box, Index) { return box.isEmpty(); });
        if (found.count == 0 || !set.named)
            continue;
        const bool corners = set.reading.format.form == BoxForm::Xyxy;
        whole.report(
            found.locating({.id = FindingId::EmptyBoxes,
                            .basis = FindingBasis::Fact,
                            .title = "some boxes are empty",
                            .predicate = Predicate{"has an empty box", "have empty boxes"},
                            .evidence = found.evidence(set, "without width or without height"),
                            .fix = Action::advice("After a crop, drop the boxes that it emptied, with their labels and "
                                                  "masks; torchvision's SanitizeBoundingBoxes does.",
                                                  corners ? "Upstream: keep = (boxes[:, 2:] > boxes[:, :2]).all(1)"
                                                          : "Upstream: keep = (boxes[:, 2:] > 0).all(1)")},
                           set, whole));
    }
}

} // namespace

const Detectors detectors::kEmptyBoxes{.sample = detectEmptyBoxes};

} // namespace ti
