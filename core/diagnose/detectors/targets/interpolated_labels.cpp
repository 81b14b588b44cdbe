#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

std::optional<Evidence> evidenceOf(const LabelMap& labels) {
    // Thin objects give up to three ids that fill no region.
    constexpr Index kFewestEdgeIds = 4;
    if (labels.fractionalShare > 0)
        return Evidence{
            "about {fractional} of the ids are fractional, such as {example}, along the edges between regions.",
            {Fact::share("fractional", labels.fractionalShare), Fact::number("example", labels.firstFraction)}};
    if (labels.edgeIds >= kFewestEdgeIds && labels.edgeIds > labels.regionIds)
        return Evidence{"{region_ids} fill regions, and at least {edge_ids} more occur only along their edges.",
                        {Fact::count("region_ids", labels.regionIds, "id"), Fact::count("edge_ids", labels.edgeIds)}};
    return std::nullopt;
}

void detectInterpolatedLabels(TensorCase& whole) {
    const std::optional<LabelMap>& labels = whole.inspection.meaning.values.labels;
    const std::optional<Evidence> evidence = labels ? evidenceOf(*labels) : std::nullopt;
    // Soft edges between just two values make a matte, and sparse counts have no regions but their background.
    if (!evidence || labels->regionIds < 2 || whole.inspection.statistics.all.max <= 1)
        return;
    whole.report({.id = FindingId::InterpolatedLabels,
                  .title = "the label map was likely resized with interpolation",
                  .evidence = *evidence,
                  .fix = Action::advice("Resize label maps with the nearest-neighbour filter.",
                                        "Upstream: cv2.INTER_NEAREST, Image.NEAREST or InterpolationMode.NEAREST")});
}

} // namespace

const Detectors detectors::kInterpolatedLabels{
    .tensor = TensorDetector{TensorScope::Values, {Kind::Labels}, detectInterpolatedLabels}};

} // namespace ti
