#include "core/trace/step_checks/step_check.hpp"

#include <set>

namespace ti {
namespace {

/// Of the places where the id changes along a row, the share at which it passes through a value in between.
double shareOfSoftEdges(const ImageView& ids) {
    Index edges = 0;
    Index soft = 0;
    std::vector<double> row(ids.width());
    for (Index y = 0; y < ids.height(); ++y) {
        ids.readRow(0, y, 0, row);
        for (std::size_t x = 1; x + 1 < row.size(); ++x) {
            edges += row[x] != row[x - 1] ? 1 : 0;
            soft += (row[x] - row[x - 1]) * (row[x + 1] - row[x]) > 0 ? 1 : 0;
        }
    }
    return static_cast<double>(soft) / static_cast<double>(std::max<Index>(edges, 1));
}

/// A resize that gives the edges of a label map the ids between those on their two sides.
std::optional<Finding> findBlendedIds(const Step& before, const Step& after) {
    // Outlines that nearly touch give a few such places, and a filter gives them at most edges.
    constexpr double kManySoftEdges = 0.12;
    const Inspection& a = *before.inspection;
    const ImageView b = after.inspection->view.item(0);
    const std::optional<LabelMap>& labels = a.meaning.values.labels;
    // A mask of 0 and 1, or of 0 and 255, may be meant to get soft edges.
    const auto isClass = [](const LabelCount& label) { return label.id > 1 && label.id < kWhite; };
    if (!labels || std::ranges::none_of(labels->counts, isClass) || labels->edgeIds > labels->regionIds ||
        b.channels() != 1 || a.view.bounds() == b.bounds() || after.inspection->statistics.all.max < 2)
        return std::nullopt;
    const double soft = shareOfSoftEdges(b);
    if (soft < kManySoftEdges || soft < 4 * shareOfSoftEdges(a.view.item(0)) ||
        !(after.has(CauseId::Resize) || hasFlatIds(b)))
        return std::nullopt;
    std::set<double> ids;
    for (const LabelCount& label : labels->counts)
        ids.insert(static_cast<double>(label.id));
    // The values of a matting trimap are levels of opacity, which may be meant to blend.
    const bool isTrimap =
        ids.size() == 3 && ids.contains(0) && ids.contains(kWhite) && (ids.contains(127) || ids.contains(128));
    const bool givesFilterAsDst = after.passesConstant("INTER_NEAREST") && !after.passesKeyword("interpolation");
    return Finding{
        .id = FindingId::InterpolatedLabels,
        .basis = isTrimap ? FindingBasis::Inferred : FindingBasis::Fact,
        .title = "the label map is resized with interpolation",
        .evidence =
            {"it had {ids}, and {soft} of its edges now pass through the ids in between, which are other classes.",
             {Fact::count("ids", std::ssize(ids), "id"), Fact::share("soft", soft)}},
        .fix = {givesFilterAsDst
                    ? "Write interpolation=cv2.INTER_NEAREST. The third argument of cv2.resize is dst, so the filter "
                      "is ignored there."
                    : "Resize label maps with the nearest-neighbour filter: cv2.INTER_NEAREST, Image.NEAREST or "
                      "InterpolationMode.NEAREST."}};
}

} // namespace

const StepChecks stepChecks::kInterpolatedLabels{.change = findBlendedIds, .coversAugmentations = true};

} // namespace ti
