#include "core/compare/search/resize_search.hpp"

#include "core/compare/metrics/planes.hpp"
#include "core/platform/parallel.hpp"

#include <numeric>

// Resampling is separable, so each axis is searched on a few lines with the other axis's plan held fixed.
namespace ti {
namespace {

/// About 750 sample points in all, which is enough to distinguish plans that differ by one pixel.
constexpr Index kLines = 16;
constexpr Index kPointsPerLine = 48;
/// An error under `kPerfect` counts as zero, and errors within `kEqual` of each other are tied.
constexpr double kPerfect = 1e-10;
constexpr double kEqual = 1e-12;

/// The integer plans near a fitted warp, nearest first: resize and then crop, or crop and then resize.
std::vector<AxisPlan> plansNear(AxisWarp warp, Index sourceStart, Index sourceLength, Index length) {
    std::vector<AxisPlan> plans;
    const auto add = [&](const AxisPlan& plan) {
        const bool isInSource = plan.sourceLength > 0 && plan.sourceStart >= sourceStart &&
                                plan.sourceStart + plan.sourceLength <= sourceStart + sourceLength;
        const bool isCropInside = plan.cropStart >= 0 && plan.cropStart + length <= plan.resized;
        if (isInSource && isCropInside && std::ranges::count(plans, plan) == 0)
            plans.push_back(plan);
    };
    const double middle = warp.start + warp.step * static_cast<double>(length) / 2;
    for (const Index more : {0, -1, 1, -2, 2, -3, 3}) {
        const Index resized = std::llround(static_cast<double>(sourceLength) / warp.step) + more;
        const double start =
            middle * static_cast<double>(resized) / static_cast<double>(sourceLength) - static_cast<double>(length) / 2;
        for (const Index shift : {0, 1, -1})
            add({.sourceStart = sourceStart,
                 .sourceLength = sourceLength,
                 .resized = resized,
                 .cropStart = std::llround(start) + shift,
                 .length = length});
    }
    // The fit is accurate to a fifth of one of B's pixels, and OpenCV's nearest filter is half a pixel off centre.
    const Index reach = std::min<Index>(2 + std::llround(warp.step / 2), 5);
    for (Index more = -reach; more <= reach; ++more) {
        const Index taken = std::llround(warp.step * static_cast<double>(length)) + more;
        for (Index shift = -reach; shift <= reach; ++shift)
            add({.sourceStart = sourceStart + std::llround(middle - static_cast<double>(taken) / 2) + shift,
                 .sourceLength = taken,
                 .resized = length,
                 .length = length});
    }
    return plans;
}

struct PlanChoice {
    AxisPlan plan;
    double relativeError = kInfinity;
};

/// Chooses the best horizontal plan among `plans`, with the vertical plan fixed to `down`.
PlanChoice bestAlongRows(const ImageView& a, const ImageView& b, Filter filter, const std::vector<AxisPlan>& plans,
                         const AxisPlan& down) {
    const Index lineCount = std::min(kLines, b.height());
    const Index points = std::min(kPointsPerLine, b.width());
    std::vector<std::vector<double>> lines(lineCount, std::vector<double>(a.width()));
    std::vector<double> row(a.width());
    std::vector<double> wanted;
    for (Index line = 0; line < lineCount; ++line) {
        const Taps taps = tapsOf(filter, down, spread(line, lineCount, b.height()));
        for (Index tap = 0; tap < std::ssize(taps.weights); ++tap) {
            a.readRow(0, taps.first + tap, 0, row);
            for (std::size_t x = 0; x < row.size(); ++x)
                lines[line][x] += taps.weights[tap] * row[x];
        }
    }
    for (Index point = 0; point < points; ++point)
        for (Index line = 0; line < lineCount; ++line)
            wanted.push_back(b.at(0, spread(line, lineCount, b.height()), spread(point, points, b.width())));

    PlanChoice best{plans.front()};
    const bool bytes = a.encoding.dtype == DType::UInt8;
    for (const AxisPlan& plan : plans) {
        cv::Vec<double, 6> sums;
        for (Index point = 0; point < points; ++point) {
            const Taps taps = tapsOf(filter, plan, spread(point, points, b.width()));
            for (Index line = 0; line < lineCount; ++line) {
                const double sum = std::transform_reduce(taps.weights.begin(), taps.weights.end(),
                                                         lines[line].begin() + taps.first, 0.0);
                const double x = bytes ? std::clamp(sum, 0.0, kWhite) : sum;
                const double y = wanted[point * lineCount + line];
                if (std::isfinite(x + y))
                    sums += cv::Vec<double, 6>(1, x, y, x * x, y * y, x * y);
            }
        }
        const double covariance = sums[5] - sums[1] * sums[2] / sums[0];
        const double relativeError =
            1 - covariance * covariance /
                    ((sums[3] - sums[1] * sums[1] / sums[0]) * (sums[4] - sums[2] * sums[2] / sums[0]));
        if (relativeError < best.relativeError - kEqual)
            best = {plan, relativeError};
    }
    return best;
}

/// Proposes the resize of cv2.dnn.blobFromImage, which uses one scale factor for both axes and then crops the centre.
std::optional<op::Resize> blobFromImageResize(const Geometry& geometry) {
    // The fitted scale is accurate to one pixel in 200.
    constexpr double kSameFactor = 0.005;
    const Rect& source = geometry.source;
    const Rect& shared = geometry.shared;
    const double factor = std::max(static_cast<float>(shared.width) / static_cast<float>(source.width),
                                   static_cast<float>(shared.height) / static_cast<float>(source.height));
    if (factor == 1 || std::abs(geometry.across.step * factor - 1) > kSameFactor ||
        std::abs(geometry.down.step * factor - 1) > kSameFactor)
        return std::nullopt;
    const auto planFor = [&](Index start, Index size, Index length) {
        const Index resized = cvRound(static_cast<double>(size) * factor);
        return AxisPlan{.sourceStart = start,
                        .sourceLength = size,
                        .resized = resized,
                        .cropStart = (resized - length) / 2,
                        .length = length,
                        .factor = factor};
    };
    return op::Resize{Filter::CvLinear, planFor(source.left, source.width, shared.width),
                      planFor(source.top, source.height, shared.height)};
}

} // namespace

std::vector<op::Resize> proposeResizes(const ImageView& a, const ImageView& b, const Geometry& geometry) {
    constexpr int kMostRounds = 4;
    // The search's own rounding noise can change the ranking of filters whose errors are within this factor.
    constexpr double kNearTie = 1.6;
    constexpr std::size_t kMostFinalists = 3;
    const Rect& source = geometry.source;
    const auto across = plansNear(geometry.across, source.left, source.width, b.width());
    const auto down = plansNear(geometry.down, source.top, source.height, b.height());
    if (across.empty() || down.empty())
        return {};
    constexpr Orientation kTransposed{.transposed = true};
    const ImageView columnsOfA = packedAs(oriented(a, kTransposed), MemoryOrder::Planar);

    std::vector<std::pair<double, op::Resize>> found(kFilters.size());
    parallelFor(std::ssize(kFilters), {}, [&](Index number) {
        op::Resize resize{kFilters[number], across.front(), down.front()};
        double relativeError = kInfinity;
        for (int round = 0; round < kMostRounds; ++round) {
            const AxisPlan before = resize.down;
            resize.across = bestAlongRows(a, b, resize.filter, across, resize.down).plan;
            const PlanChoice choice =
                bestAlongRows(columnsOfA, oriented(b, kTransposed), resize.filter, down, resize.across);
            resize.down = choice.plan;
            relativeError = choice.relativeError;
            if (resize.down == before)
                break;
        }
        found[number] = {relativeError, resize};
    });
    std::ranges::stable_sort(found, {}, [](const auto& entry) { return std::max(entry.first, kPerfect); });
    std::vector<op::Resize> finalists;
    for (const auto& [relativeError, resize] : std::span(found).first(kMostFinalists))
        if (relativeError <= kNearTie * std::max(found.front().first, kPerfect))
            finalists.push_back(resize);
    if (const std::optional<op::Resize> scaled = blobFromImageResize(geometry))
        finalists.push_back(*scaled);
    return finalists;
}

} // namespace ti
