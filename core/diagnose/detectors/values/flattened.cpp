#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/outlier_split.hpp"

namespace ti {
namespace {

/// Real data that a no-data value has squeezed spans less than this share of 0..1. A masked depth map that is
/// divided by its maximum seldom does.
constexpr double kWidestSqueezed = 0.15;

/// Whether a sample of the item has many different values, all of them near the end opposite `marker`.
bool seemsSqueezed(const ValueSample& sample, double marker) {
    Index others = 0;
    for (const auto& values : sample.channels) {
        for (const ValueSample::Value& one : values) {
            if (one.value != marker && std::abs(one.value - marker) < 1 - kWidestSqueezed)
                return false;
            others += one.value != marker ? 1 : 0;
        }
    }
    return others >= 4 * kFewValues;
}

/// Min-max scaling puts a no-data value at exactly 0 or 1, and all the real values next to the other end.
void detectFlattened(TensorCase& whole) {
    constexpr Index kSampledPixels = 1024;
    // One peak far above the rest is usual in a heat map, so a marker at 1 has to fill an area.
    constexpr double kLeastShareAtOne = 0.01;
    const Inspection& inspection = whole.inspection;
    const Moments& all = inspection.statistics.all;
    const auto& fit = inspection.recipe();
    if (all.min != 0 || all.max != 1 || !isFloat(inspection.tensor.dtype()) ||
        (fit && fit->exact && !fit->recipe().isCustom()))
        return;
    const auto spansAll = [&](Index item) {
        const Moments own = pooled(inspection.statistics.item(item));
        return own.min == 0 && own.max == 1;
    };
    std::vector<Index> items = countingUp(inspection.statistics.itemsKept());
    std::erase_if(items, std::not_fn(spansAll));
    for (const double marker : {0.0, 1.0}) {
        std::vector<Index> squeezed;
        OutlierSplit split;
        for (const Index item : items) {
            const ImageView image = inspection.view.item(item);
            if (!seemsSqueezed(ValueSample::of(image, inspection.statistics.item(item), kSampledPixels), marker))
                continue;
            const OutlierSplit own =
                splitOutliers(std::array{tensorOf(image)}, 1 - marker, kWidestSqueezed, whole.control);
            const double share = static_cast<double>(own.outside.count) / static_cast<double>(image.itemSize());
            if (!own.outside.isConstant() || (marker == 1 && share < kLeastShareAtOne))
                continue;
            split = squeezed.empty() ? own : split;
            squeezed.push_back(item);
        }
        if (squeezed.empty())
            continue;
        return whole.report(
            {.id = FindingId::Flattened,
             .title = "a no-data value seems to have flattened the image in min-max scaling",
             .predicate = Predicate{"seems flattened by a no-data value", "seem flattened by a no-data value"},
             .evidence = {"it has {count} at exactly {marker}, and all the others lie between {min} and {max}.",
                          {Fact::count("count", split.outside.count, "value"), Fact::number("marker", marker),
                           Fact::number("min", split.inside.min), Fact::number("max", split.inside.max)}},
             .fix = Action::advice("Mask or fill the no-data value, such as -9999, before taking the min and max.",
                                   "Upstream: valid = x != no_data, and then x[valid].min() and x[valid].max()"),
             .items = squeezed});
    }
}

} // namespace

const Detectors detectors::kFlattened{
    .tensor = TensorDetector{TensorScope::Values, kPhotographs | kMeasurements, detectFlattened}};

} // namespace ti
