#include "core/diagnose/detector.hpp"
#include "core/ops/values/zero_non_finite.hpp"
#include "core/stats/tiling.hpp"

namespace ti {
namespace {

std::string nonFiniteKindsIn(const Moments& all) {
    if (all.nan > 0 && all.inf > 0)
        return "NaN and Inf";
    return all.nan > 0 ? "NaN" : "Inf";
}

/// Sensors and rasters mark what they could not measure with either NaN or Inf, over whole areas but never a whole
/// image.
bool areHolesInMeasurements(const Inspection& inspection, std::span<const Index> items) {
    constexpr Index kSmallestHole = 16;
    const auto hasValues = [&](Index item) { return pooled(inspection.statistics.item(item)).count > 0; };
    const bool keepsValues = inspection.meaning.is(Kind::Volume) ? inspection.statistics.all.count > 0
                                                                 : std::ranges::all_of(items, hasValues);
    const Moments& all = inspection.statistics.all;
    const bool hasOneMarker = all.nan == 0 || all.inf == 0;
    const bool fillAreas = all.nonFinite() >= kSmallestHole * std::ssize(items);
    return inspection.meaning.isAmong(kMeasurements) && hasOneMarker && fillAreas && keepsValues;
}

void detectNonFinite(TensorCase& whole) {
    const Inspection& inspection = whole.inspection;

    const Statistics& statistics = inspection.statistics;
    if (statistics.all.nonFinite() == 0)
        return;
    std::vector<Index> items;
    for (Index item = 0; item < statistics.itemsKept(); ++item)
        if (pooled(statistics.item(item)).nonFinite() > 0)
            items.push_back(item);
    const Index item = items.empty() ? statistics.itemsKept() : items[0];
    const Tensor& tensor = inspection.holderOf(item);
    // The search can skip the earlier items only if they also come earlier in the tensor.
    const bool inOrder = inspection.members.empty() && std::ranges::is_sorted(inspection.axes().itemsFirst());
    const Index start = inOrder ? item * inspection.view.itemSize() : 0;
    const Shape first = findFirstNonFinite(tensor, start, whole.control).value_or(Shape(tensor.rank()));
    const Position position = positionOf(first, tensor.shape, inspection.axes());
    const std::string kinds = nonFiniteKindsIn(statistics.all);
    Finding finding{.id = FindingId::NonFinite,
                    .basis = FindingBasis::Fact,
                    .title = "the tensor holds " + kinds,
                    .predicate = Predicate{"holds " + kinds, "hold " + kinds},
                    .evidence = {"there are {nan} NaN and {inf} Inf among {values} values, the first at {first}.",
                                 {Fact::count("nan", statistics.all.nan), Fact::count("inf", statistics.all.inf),
                                  Fact::count("values", statistics.all.count + statistics.all.nonFinite()),
                                  Fact::position("first", first)}},
                    .fix = {"Find the step that makes them (a std of 0, a logarithm of 0, a float16 overflow); until "
                            "then, replace them with 0.",
                            {op::ZeroNonFinite{}}},
                    .items = items,
                    .region = Rect{position.column, position.row, 1, 1}};
    // A logarithm of 0 gives -Inf, and no sensor does.
    if (areHolesInMeasurements(inspection, items) && tensor.at(first) != -kInfinity) {
        finding.fix.text = "Fill or mask the holes before a model or a loss is given them.";
        if (!inspection.goal.feedsModel) {
            finding.basis = FindingBasis::Inferred;
            finding.title = "the measurements seem to have holes, marked with " + kinds;
            finding.routine = true;
        }
    }
    finding.fix = finding.fix.approximate("0 only stands in for the values that are missing");
    whole.report(std::move(finding));
}

} // namespace

const Detectors detectors::kNonFinite{.tensor = TensorDetector{TensorScope::Values, KindSet::all(), detectNonFinite}};

} // namespace ti
