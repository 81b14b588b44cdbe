#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

#include <set>

namespace ti {
namespace {

/// Casting standardized or 0..1 values to bytes leaves only whole numbers this close to 0, with negatives wrapped.
constexpr double kLargestTruncated = 3;

/// What some rows of some colour images hold, if it is only such numbers.
struct SmallIntegers {
    std::set<double> values;
    Index edges = 0;
    Index specks = 0; ///< Values that differ from both their neighbours in the row.
    Index lit = 0;    ///< Pixels that are not 0 in some channel.
    Index litInSeveral = 0;
    bool channelsDiffer = false;

    /// Returns false if the row holds any other number.
    bool add(const ImageView& image, Index y) {
        std::array<std::vector<double>, 3> rows;
        for (Index c = 0; c < 3; ++c) {
            std::vector<double>& row = rows[c];
            row.resize(image.width());
            image.readRow(c, y, 0, row);
            for (double& value : row) {
                value = value > kWhite / 2 ? value - kWhite - 1 : value;
                if (value != std::round(value) || std::abs(value) > kLargestTruncated)
                    return false;
                values.insert(value);
            }
            for (std::size_t x = 1; x + 1 < row.size(); ++x) {
                edges += row[x] != row[x - 1] ? 1 : 0;
                specks += row[x] != row[x - 1] && row[x] != row[x + 1] ? 1 : 0;
            }
        }
        channelsDiffer = channelsDiffer || rows[0] != rows[2];
        for (Index x = 0; x < image.width(); ++x) {
            const Index channels = std::ranges::count_if(rows, [&](const auto& row) { return row[x] != 0; });
            lit += channels > 0 ? 1 : 0;
            litInSeveral += channels > 1 ? 1 : 0;
        }
        return true;
    }

    /// A photo's texture frays every contour, whereas masks have smooth outlines, and noise is nothing but specks.
    [[nodiscard]] bool areFrayed() const {
        // Photos have 0.14 to 0.46 specks for each edge, masks under 0.06, and noise of three values 0.67.
        const double share = static_cast<double>(specks) / static_cast<double>(edges);
        return share > 0.1 && share < 0.55;
    }
};

std::optional<SmallIntegers> smallIntegersIn(const ImageView& view) {
    constexpr Index kRows = 64;
    SmallIntegers found;
    for (Index number = 0; number < kRows; ++number) {
        const ImageView image = view.item(spread(number, kRows, view.items()));
        if (!found.add(image, scatter(number, image.height())))
            return std::nullopt;
    }
    return found;
}

void detectTruncatedValues(TensorCase& whole) {
    // In a 0..1 image only saturated highlights reach 1.
    constexpr double kMostOnes = 0.1;
    const Inspection& inspection = whole.inspection;
    const ImageView& view = inspection.view;
    const DType dtype = inspection.tensor.dtype();
    if (dtype == DType::Bool || view.channels() != 3 || !isImageSized(view))
        return;
    const std::optional<SmallIntegers> found = smallIntegersIn(view);
    if (!found || !found->channelsDiffer || !found->areFrayed())
        return;
    const double lowest = *found->values.begin();
    const double highest = *found->values.rbegin();
    // Three label maps have wide integers and no negative ones, and the events of a camera seldom share a pixel.
    const bool mayBeIds = !isFloat(dtype) && sizeOf(dtype) >= 4 && lowest >= 0;
    const bool wasStandardized = found->values.size() > 2 && !mayBeIds && 8 * found->litInSeveral > found->lit;
    const bool wasUnit = lowest == 0 && highest == 1 && inspection.statistics.all.mean < kMostOnes &&
                         3 * found->litInSeveral > found->lit;
    if (!wasStandardized && !wasUnit)
        return;
    whole.report(
        {.id = FindingId::TruncatedValues,
         .title = "the image has only a few levels",
         .evidence = {"with any sign restored, the sampled values are all whole and from {min} to {max}, as when "
                      "floats are cast to integers. A mask can look like this too.",
                      {Fact::number("min", lowest), Fact::number("max", highest)}},
         .fix = Action::advice("Keep the scaled values as floats, or bring them back to 0..255 before the cast.",
                               "Assigning floats into a uint8 array casts them with no warning.")});
}

} // namespace

const Detectors detectors::kTruncatedValues{
    .tensor = TensorDetector{TensorScope::Values, kPhotographs | KindSet{Kind::Labels}, detectTruncatedValues}};

} // namespace ti
