#include "core/trace/step_checks/step_check.hpp"

#include <set>

namespace ti {
namespace {

/// A resize that gives a label map ids between those that it had.
std::optional<Finding> findBlendedIds(const Step& before, const Step& after) {
    const Inspection& a = *before.inspection;
    const ImageView b = after.inspection->view.item(0);
    const std::optional<LabelMap>& labels = a.meaning.values.labels;
    // A mask of two values may be meant to get soft edges.
    if (!labels || labels->counts.size() < 3 || labels->edgeIds > labels->regionIds || b.channels() != 1 ||
        a.view.bounds() == b.bounds())
        return std::nullopt;
    std::set<double> ids;
    for (const LabelCount& label : labels->counts)
        ids.insert(static_cast<double>(label.id));
    Index known = 0;
    std::set<double> blended;
    std::vector<double> row(b.width());
    for (Index y = 0; y < b.height(); ++y) {
        b.readRow(0, y, 0, row);
        for (const double value : row) {
            if (ids.contains(value))
                ++known;
            else if (value > *ids.begin() && value < *ids.rbegin())
                blended.insert(value);
        }
    }
    // A single new id may be padding. If most pixels have new ids, the ids were remapped.
    const bool areMostNew = 2 * known < b.pixels();
    if (blended.size() < 2 || areMostNew)
        return std::nullopt;
    // The values of a matting trimap are levels of opacity, which may be meant to blend.
    const bool isTrimap =
        ids.size() == 3 && ids.contains(0) && ids.contains(kWhite) && (ids.contains(127) || ids.contains(128));
    const bool givesFilterAsDst = after.site.mentions("INTER_NEAREST") && !after.site.mentions("interpolation");
    return Finding{
        .id = FindingId::InterpolatedLabels,
        .basis = isTrimap ? FindingBasis::Inferred : FindingBasis::Fact,
        .title = "the label map is resized with interpolation",
        .evidence = {"it had {ids}, and gets {new_ids} more along their edges, such as {example}.",
                     {Fact::count("ids", std::ssize(ids), "id"), Fact::count("new_ids", std::ssize(blended)),
                      Fact::number("example", *blended.begin())}},
        .fix = {givesFilterAsDst
                    ? "Write interpolation=cv2.INTER_NEAREST. The third argument of cv2.resize is dst, so the filter "
                      "is ignored there."
                    : "Resize label maps with the nearest-neighbour filter: cv2.INTER_NEAREST, Image.NEAREST or "
                      "InterpolationMode.NEAREST."}};
}

} // namespace

const StepChecks stepChecks::kInterpolatedLabels{.change = findBlendedIds};

} // namespace ti
