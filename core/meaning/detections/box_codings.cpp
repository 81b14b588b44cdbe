#include "core/meaning/detections/box_codings.hpp"

#include "core/meaning/detections/detections.hpp"
#include "core/stats/median.hpp"

namespace ti {
namespace {

/// Inputs are a multiple of the coarsest usual stride.
constexpr Index kCoarsestStride = 32;

Corners aroundCentre(Index /*row*/, const BoxNumbers& numbers) {
    return Corners::of(numbers, {BoxForm::Cxcywh}, {});
}

/// The steps from each value to the next, as shares of the values' range.
std::vector<double> stepsBetween(const std::vector<double>& values) {
    const auto [lowest, highest] = std::ranges::minmax(values);
    std::vector<double> steps;
    for (std::size_t at = 1; at < values.size(); ++at)
        steps.push_back((values[at] - values[at - 1]) / (highest - lowest));
    return steps;
}

bool areMostlyWithin(const std::vector<double>& values, double limit) {
    return 2 * std::ranges::count_if(values, [&](double value) { return std::abs(value) < limit; }) >
           std::ssize(values);
}

/// The share of the changes over `distance` places that are rises. Quantized values often do not change at all.
double shareRising(const std::vector<double>& values, Index distance) {
    double rises = 0;
    double changes = 0;
    for (Index at = distance; at < std::ssize(values); ++at) {
        rises += values[at] > values[at - distance] ? 1 : 0;
        changes += values[at] != values[at - distance] ? 1 : 0;
    }
    return rises / std::max(changes, 1.0);
}

/// Whether the points scan an image as one reads a page: in small steps to the right, with a jump back to the left and
/// a step down after each row.
bool scanRows(const std::vector<double>& xs, const std::vector<double>& ys) {
    constexpr double kLongestStepAcross = 0.15;
    constexpr double kLongestStepDown = 0.05;
    // Anchors on one object share its centre, and each grid starts at the top again.
    constexpr double kLeastRisingShare = 0.6;
    const double side = std::sqrt(xs.size());
    const std::vector<double> across = stepsBetween(xs);
    const auto jumpsBack = std::ranges::count_if(across, [](double step) { return step < -0.5; });
    if (static_cast<double>(jumpsBack) < side / 3)
        return false;
    if (shareRising(xs, 1) < kLeastRisingShare || shareRising(ys, std::llround(2 * side)) < kLeastRisingShare)
        return false;
    return areMostlyWithin(across, kLongestStepAcross) && areMostlyWithin(stepsBetween(ys), kLongestStepDown);
}

/// Whether there are one or three anchors in each cell of the grids of some successive strides.
bool isNumberOfAnchors(Index rows, Sides input) {
    for (Index finest = 4; finest <= kCoarsestStride; finest *= 2) {
        Index cells = 0;
        for (Index stride = finest; stride <= 2 * kCoarsestStride; stride *= 2) {
            cells += ceilDiv(std::llround(input.width), stride) * ceilDiv(std::llround(input.height), stride);
            if (rows == cells || rows == 3 * cells)
                return true;
        }
    }
    return false;
}

/// Input that is far off throws the centres out of their order, but they still lie all over the input.
bool areAnchorsOfInput(const std::vector<double>& xs, const HeadContext& context) {
    return context.areOutputs && context.input && isNumberOfAnchors(std::ssize(xs), *context.input) &&
           std::abs(medianOf(xs) / context.input->width - 0.5) < 0.25;
}

/// The size that these centres span, to the nearest stride.
double sideSpannedBy(const std::vector<double>& centres) {
    return std::round(std::ranges::max(centres) / kCoarsestStride) * kCoarsestStride;
}

struct Grid {
    Index stride;
    Index columns;
    Index rows;
};

/// The grids of strides 8, 16, 32 and perhaps 64. Empty unless they have this many cells.
std::vector<Grid> gridsOver(Index width, Index height, Index cells) {
    std::vector<Grid> grids;
    for (Index stride = 8; stride <= 2 * kCoarsestStride && cells > 0; stride *= 2) {
        grids.push_back({stride, ceilDiv(width, stride), ceilDiv(height, stride)});
        cells -= grids.back().columns * grids.back().rows;
    }
    return cells == 0 && grids.size() >= 3 ? grids : std::vector<Grid>();
}

/// Of the input sizes that have so many cells, takes the one in which each cell is most like the cell below it.
std::vector<Grid> likeliestGrids(const std::vector<double>& sizes) {
    constexpr Index kCellsInBlock = 16 + 4 + 1; // A block of 32 by 32 pixels has these at the three strides.
    constexpr Index kMostElongation = 4;
    const Index blocks = std::ssize(sizes) / kCellsInBlock;
    std::vector<Grid> best;
    double leastDifference = std::numeric_limits<double>::infinity();
    for (Index across = 1; across * across <= kMostElongation * blocks; ++across) {
        const std::vector<Grid> grids =
            gridsOver(across * kCoarsestStride, blocks / across * kCoarsestStride, std::ssize(sizes));
        if (grids.empty() || blocks / across > kMostElongation * across)
            continue;
        const Index pairs = grids[0].columns * (grids[0].rows - 1);
        double difference = 0;
        for (Index cell = 0; cell < pairs; ++cell)
            difference += std::abs(sizes[cell + grids[0].columns] - sizes[cell]) / static_cast<double>(pairs);
        if (difference < leastDifference) {
            leastDifference = difference;
            best = grids;
        }
    }
    return best;
}

Corners boxOnGrids(const std::vector<Grid>& grids, Index cell, const BoxNumbers& numbers) {
    constexpr double kLargestExponent = 20;
    const Grid* grid = grids.data();
    for (; cell >= grid->columns * grid->rows; ++grid)
        cell -= grid->columns * grid->rows;
    const Index row = cell / grid->columns;
    const auto stride = static_cast<double>(grid->stride);
    return aroundCentre(0, {(numbers[0] + static_cast<double>(cell % grid->columns)) * stride,
                            (numbers[1] + static_cast<double>(row)) * stride,
                            std::exp(std::min(numbers[2], kLargestExponent)) * stride,
                            std::exp(std::min(numbers[3], kLargestExponent)) * stride});
}

/// Whether nearly all boxes end right of and below their start. Rows of padding do not count.
bool areCornersInOrder(const HeadParts& parts) {
    // Four numbers in another form are in order far less often.
    constexpr double kLeastShare = 0.9;
    const std::vector<double> scores = parts.ids ? parts.scores.column(0) : std::vector<double>(parts.boxes.rows(), 1);
    double boxes = 0;
    double inOrder = 0;
    BoxNumbers numbers;
    for (Index row = 0; row < parts.boxes.rows(); ++row) {
        if (scores[row] < kLowestScore)
            continue;
        parts.boxes.readRow(row, numbers);
        ++boxes;
        inOrder += numbers[2] > numbers[0] && numbers[3] > numbers[1] ? 1 : 0;
    }
    return inOrder >= kLeastShare * boxes;
}

} // namespace

std::optional<BoxDecoder> centresOnGrids(const HeadParts& parts, const HeadContext& context) {
    const Matrix sample = parts.boxes.someRows();
    if (!(medianOf(sample.column(2)) >= 0 && medianOf(sample.column(3)) >= 0))
        return std::nullopt;
    const std::vector<double> xs = parts.boxes.column(0);
    const std::vector<double> ys = parts.boxes.column(1);
    if (!scanRows(xs, ys) && !areAnchorsOfInput(xs, context))
        return std::nullopt;
    const Sides spanned{sideSpannedBy(xs), sideSpannedBy(ys)};
    constexpr double kLongestSide = 8192;
    const auto isSide = [](double side) { return side > 0 && side <= kLongestSide; };
    const bool showsInput = isSide(spanned.width) && isSide(spanned.height);
    return BoxDecoder{aroundCentre, showsInput ? std::optional(spanned) : std::nullopt, true};
}

std::optional<BoxDecoder> offsetsOnGrids(const HeadParts& parts, const HeadContext& context) {
    // Some boxes are more than three strides wide, which tells these numbers from probabilities and pixels.
    constexpr double kLeastLargestExponent = 1.1;
    constexpr double kMostUsualExponent = 6;
    const Matrix sample = parts.boxes.someRows();
    const auto areOffsets = [&](Index column) { return std::abs(medianOf(sample.column(column)) - 0.5) < 1; };
    if (!areOffsets(0) || !areOffsets(1) || !areMostlyWithin(sample.column(2), kMostUsualExponent))
        return std::nullopt;
    const std::vector<double> widths = parts.boxes.column(2);
    if (std::ranges::max(widths) < kLeastLargestExponent && !context.areOutputs)
        return std::nullopt;
    const std::vector<Grid> grids = context.input ? gridsOver(std::llround(context.input->width),
                                                              std::llround(context.input->height), parts.boxes.rows())
                                                  : likeliestGrids(widths);
    if (grids.empty())
        return std::nullopt;
    const Sides input{static_cast<double>(grids[0].columns * grids[0].stride),
                      static_cast<double>(grids[0].rows * grids[0].stride)};
    return BoxDecoder{std::bind_front(boxOnGrids, grids), input, true};
}

std::optional<BoxDecoder> unitCentres(const HeadParts& parts, const HeadContext& /*context*/) {
    constexpr double kLeastSpread = 0.3;
    const Matrix sample = parts.boxes.someRows();
    const auto isSpreadOverImage = [&](Index column) {
        const std::vector<double> centres = sample.column(column);
        const auto [lowest, highest] = std::ranges::minmax(centres);
        return highest - lowest > kLeastSpread && std::abs(medianOf(centres) - 0.5) < kLeastSpread;
    };
    if (!areFromZeroToOne(sample.tensor.values()) || !isSpreadOverImage(0) || !isSpreadOverImage(1))
        return std::nullopt;
    return BoxDecoder{aroundCentre};
}

std::optional<BoxDecoder> cornersXy(const HeadParts& parts, const HeadContext& /*context*/) {
    const auto decode = [](Index, const BoxNumbers& at) { return Corners{at[0], at[1], at[2], at[3]}; };
    return areCornersInOrder(parts) ? std::optional(BoxDecoder{decode}) : std::nullopt;
}

std::optional<BoxDecoder> cornersYx(const HeadParts& parts, const HeadContext& /*context*/) {
    const auto decode = [](Index, const BoxNumbers& at) { return Corners{at[1], at[0], at[3], at[2]}; };
    return areCornersInOrder(parts) ? std::optional(BoxDecoder{decode}) : std::nullopt;
}

} // namespace ti
