#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/outlier_split.hpp"
#include "core/ops/values/clip.hpp"

namespace ti {
namespace {

/// Values within this of 0 are those of a standardized image, however dark the rest of it is.
constexpr double kLargestStandardized = 6;

/// The median and interquartile range of an item's distinct values. A no-data marker counts once among them, however
/// common it is.
std::optional<std::pair<double, double>> medianAndSpreadOf(const Inspection& inspection, Index item) {
    constexpr Index kSampledPixels = 256;
    const auto sample = ValueSample::of(inspection.view.item(item), inspection.statistics.item(item), kSampledPixels);
    std::vector<double> values;
    for (const auto& list : sample.channels)
        std::ranges::transform(list, std::back_inserter(values), &ValueSample::Value::value);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (std::ssize(values) < 2 * kFewValues)
        return std::nullopt;
    return std::pair(values[values.size() / 2], values[values.size() * 3 / 4] - values[values.size() / 4]);
}

/// The gap that must separate an outlier from the other values, as a multiple of their range.
double gapNeeded(const Inspection& inspection, double extreme) {
    constexpr double kInImages = 4;
    // Feature maps and scores have long tails, and a few very large activations.
    constexpr double kElsewhere = 100;
    if (isNoDataValue(extreme))
        return 1;
    return inspection.meaning.isAmong(kPlanes) ? kInImages : kElsewhere;
}

/// Whether the outliers are a row or a column of a table that has units of its own, as a detector's boxes have beside
/// its scores. No measurement is as large as the numbers that unwritten memory spells.
bool areFieldOfTable(const Tensor& tensor, const OutlierSplit& fenced) {
    constexpr double kLargestMeasurement = 1e7;
    if (fenced.outside.isConstant() || std::max(-fenced.outside.min, fenced.outside.max) > kLargestMeasurement)
        return false;
    for (int axis = std::max(tensor.rank() - 2, 0); axis < tensor.rank(); ++axis) {
        Shape index = fenced.first;
        Index outside = 0;
        for (index[axis] = 0; index[axis] < tensor.shape[axis]; ++index[axis])
            outside += tensor.at(index) < fenced.inside.min || tensor.at(index) > fenced.inside.max ? 1 : 0;
        if (outside > 1 && 2 * outside > tensor.shape[axis])
            return true;
    }
    return false;
}

Finding describeOutliers(const Inspection& inspection, const OutlierSplit& fenced, double extreme) {
    const bool marks = fenced.outside.isConstant() && isNoDataValue(extreme);
    const Position position = positionOf(fenced.first, inspection.tensor.shape, inspection.axes());
    Finding finding{
        .id = FindingId::Outliers,
        .title = marks ? "some values look like a marker for missing data" : "some values lie far from all the others",
        .evidence =
            {"it has {count} as far out as {extreme}, the first at {first}; all others lie between {min} and {max}.",
             {Fact::count("count", fenced.outside.count, "value"), Fact::number("extreme", extreme),
              Fact::position("first", fenced.first), Fact::number("min", fenced.inside.min),
              Fact::number("max", fenced.inside.max)}},
        .fix =
            {marks
                 ? "Mask or fill the missing values before any scaling; until then, clip them."
                 : "Find the step that writes them (a division by nearly 0, unwritten memory); until then, clip them.",
             {op::Clip{fenced.inside.min, fenced.inside.max}}},
        .region = Rect{position.column, position.row, 1, 1}};
    finding.fix = finding.fix.approximate("the nearest usual value only stands in for the true one");
    // In tensors that are not images, a very negative value often masks a score, and clipping would undo that.
    if (!inspection.meaning.isAmong(kPlanes)) {
        finding.routine = extreme < 0 && fenced.outside.isConstant();
        finding.fix = Action::advice("Find the step that writes these values, unless they mask something on purpose.",
                                     "Attention scores are masked with the lowest number of their type.");
    }
    for (Index item = 0; item < inspection.statistics.itemsKept(); ++item)
        if (const Moments own = pooled(inspection.statistics.item(item));
            own.min < fenced.inside.min || own.max > fenced.inside.max)
            finding.items.push_back(item);
    return finding;
}

void detectOutliers(TensorCase& whole) {
    // The middle half of an image's distinct values spans at least this share of its range.
    constexpr double kLeastBulk = 1.0 / 6;
    const Inspection& inspection = whole.inspection;
    const Moments& all = inspection.statistics.all;
    const DType dtype = inspection.tensor.dtype();
    const auto& fit = inspection.recipe();
    const bool withinRecipe = fit && !fit->recipe().isCustom() && fit->stored().level(0, all.min) > -kWhite &&
                              fit->stored().level(0, all.max) < 2 * kWhite;
    // Bytes cannot hold an extreme value, and wide integers are ids, which may be any number.
    const bool canHoldOutliers = isFloat(dtype) || sizeOf(dtype) == 2;
    if (!canHoldOutliers || all.count == 0 || inspection.tensor.rank() == 0)
        return;
    if (withinRecipe || std::max(-all.min, all.max) < kLargestStandardized)
        return;
    const auto largestMagnitudeOf = [&](Index item) {
        const Moments own = pooled(inspection.statistics.item(item));
        return std::max(-own.min, own.max);
    };
    const auto bulk = medianAndSpreadOf(
        inspection, std::ranges::max(countingUp(inspection.statistics.itemsKept()), {}, largestMagnitudeOf));
    if (!bulk)
        return;
    const auto [centre, spread] = *bulk;
    const double extreme = centre - all.min > all.max - centre ? all.min : all.max;
    const double distance = std::abs(extreme - centre);
    // Zero far from the rest is padding.
    if (extreme == 0 || distance * kLeastBulk < spread * std::sqrt(gapNeeded(inspection, extreme)) / 2)
        return;
    const OutlierSplit fenced =
        splitOutliers(inspection.holders(), centre, std::sqrt(spread) * std::sqrt(distance), whole.control);
    const bool fewAreOutside = fenced.outside.count < fenced.inside.count || fenced.outside.isConstant();
    const bool standApart = fenced.gap > gapNeeded(inspection, extreme) * (fenced.inside.max - fenced.inside.min);
    if (fewAreOutside && standApart && !(inspection.members.empty() && areFieldOfTable(inspection.tensor, fenced)))
        whole.report(describeOutliers(inspection, fenced, extreme));
}

} // namespace

const Detectors detectors::kOutliers{
    .tensor =
        TensorDetector{TensorScope::Values, kScaledValues | kMeasurements | KindSet{Kind::Scores}, detectOutliers}};

} // namespace ti
