#include "core/compare/pipeline_search.hpp"

#include "core/base/parallel.hpp"
#include "core/compare/planes.hpp"

#include <numeric>

// Resampling is separable, so each axis is searched on a few lines with the other axis's plan held fixed.
namespace ti {
namespace {

constexpr Index kLines = 16;
constexpr Index kPointsPerLine = 48;

/// The plans near a warp: resized and then cropped, or cropped and then resized. The first is the nearest.
std::vector<AxisPlan> plansNear(AxisWarp warp, Index sourceStart, Index sourceLength, Index length) {
    std::vector<AxisPlan> plans;
    const auto add = [&](const AxisPlan& plan) {
        if (plan.sourceStart >= sourceStart && plan.sourceStart + plan.sourceLength <= sourceStart + sourceLength &&
            plan.sourceLength > 0 && plan.cropStart >= 0 && plan.cropStart + length <= plan.resized &&
            std::ranges::count(plans, plan) == 0)
            plans.push_back(plan);
    };
    const double middle = warp.start + warp.step * static_cast<double>(length) / 2;
    for (const Index more : {0, -1, 1, -2, 2, -3, 3}) {
        const Index resized = std::llround(static_cast<double>(sourceLength) / warp.step) + more;
        const double start =
            middle * static_cast<double>(resized) / static_cast<double>(sourceLength) - static_cast<double>(length) / 2;
        for (const Index shift : {0, 1, -1})
            add({sourceStart, sourceLength, resized, std::llround(start) + shift, length});
    }
    // The fit is good to a fifth of one of B's pixels, and OpenCV's nearest filter is half of one off centre.
    const Index reach = std::min<Index>(2 + std::llround(warp.step / 2), 5);
    for (Index more = -reach; more <= reach; ++more) {
        const Index taken = std::llround(warp.step * static_cast<double>(length)) + more;
        for (Index shift = -reach; shift <= reach; ++shift)
            add({sourceStart + std::llround(middle - static_cast<double>(taken) / 2) + shift, taken, length, 0,
                 length});
    }
    return plans;
}

struct Choice {
    AxisPlan plan;
    double misfit = kInfinity;
};

/// The best of `plans` along the rows of `a`, given the plan down its columns.
Choice bestAlongRows(const ImageView& a, const ImageView& b, Filter filter, const std::vector<AxisPlan>& plans,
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

    Choice best{plans.front()};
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
        const double misfit =
            1 - covariance * covariance /
                    ((sums[3] - sums[1] * sums[1] / sums[0]) * (sums[4] - sums[2] * sums[2] / sums[0]));
        if (misfit < best.misfit - 1e-12)
            best = {plan, misfit};
    }
    return best;
}

} // namespace

std::vector<Pipeline> proposePipelines(const ImageView& a, const ImageView& b, const Geometry& geometry) {
    constexpr int kMostRounds = 4;
    // The search's own rounding noise can reorder filters this close.
    constexpr double kNearTie = 1.6;
    constexpr std::size_t kMostFinalists = 3;
    const Rect& source = geometry.source;
    const auto across = plansNear(geometry.across, source.left, source.width, b.width());
    const auto down = plansNear(geometry.down, source.top, source.height, b.height());
    if (across.empty() || down.empty())
        return {};
    constexpr Orientation kTransposed{true, false, false};
    const ImageView columnsOfA = packedAs(oriented(a, kTransposed), MemoryOrder::Planar);

    std::vector<std::pair<double, Pipeline>> found(kFilters.size());
    parallelFor(std::ssize(kFilters), {}, [&](Index number) {
        Pipeline pipeline{kFilters[number], across.front(), down.front()};
        double misfit = kInfinity;
        for (int round = 0; round < kMostRounds; ++round) {
            const AxisPlan before = pipeline.down;
            pipeline.across = bestAlongRows(a, b, pipeline.filter, across, pipeline.down).plan;
            const Choice choice =
                bestAlongRows(columnsOfA, oriented(b, kTransposed), pipeline.filter, down, pipeline.across);
            pipeline.down = choice.plan;
            misfit = choice.misfit;
            if (pipeline.down == before)
                break;
        }
        found[number] = {misfit, pipeline};
    });
    std::ranges::stable_sort(found, {}, [](const auto& entry) { return std::max(entry.first, 1e-10); });
    std::vector<Pipeline> finalists;
    for (const auto& [misfit, pipeline] : std::span(found).first(kMostFinalists))
        if (misfit <= kNearTie * std::max(found.front().first, 1e-10))
            finalists.push_back(pipeline);
    return finalists;
}

} // namespace ti
