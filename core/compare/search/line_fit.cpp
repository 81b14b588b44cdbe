#include "core/compare/search/line_fit.hpp"

#include <numeric>

namespace ti {
namespace {

constexpr double kKeptShare = 0.9;

/// The pairs with the smallest errors: the largest error among them, and their RMS error.
struct Inliers {
    double cutoff = kInfinity;
    double rms = kInfinity;
};

Inliers inliersOf(const Column& x, const Column& y, const Affine& line) {
    Column errors;
    for (std::size_t at = 0; at < x.size(); ++at)
        if (const double error = std::abs(y[at] - line(x[at])); std::isfinite(error))
            errors.push_back(error);
    if (errors.empty())
        return {};
    const auto last = errors.begin() + static_cast<Index>(kKeptShare * static_cast<double>(errors.size()));
    std::ranges::nth_element(errors, last);
    return {*last, std::sqrt(std::inner_product(errors.begin(), last + 1, errors.begin(), 0.0) /
                             static_cast<double>(last + 1 - errors.begin()))};
}

} // namespace

Line fitLine(const Column& x, const Column& y) {
    // Outliers bias the first fit, the second fit leaves them out, and the third converges.
    constexpr int kRounds = 3;
    Line line;
    double cutoff = kInfinity;
    for (int round = 0; round < kRounds; ++round) {
        std::array<double, 5> sums{};
        auto& [count, sumX, sumY, sumXX, sumXY] = sums;
        std::optional<std::size_t> pivot;
        for (std::size_t at = 0; at < x.size(); ++at) {
            if (!std::isfinite(x[at] + y[at]) || std::abs(y[at] - line.affine(x[at])) > cutoff)
                continue;
            pivot = pivot.value_or(at);
            const double u = x[at] - x[*pivot];
            const double v = y[at] - y[*pivot];
            count += 1;
            sumX += u;
            sumY += v;
            sumXX += u * u;
            sumXY += u * v;
        }
        const double spreadOfX = sumXX - sumX * sumX / count;
        if (!pivot || (round > 0 && !(spreadOfX > 0))) // The inliers are one flat colour, so they determine no line.
            break;
        const double gain = spreadOfX > 0 ? (sumXY - sumX * sumY / count) / spreadOfX : 1;
        line.affine = {gain, y[*pivot] + sumY / count - gain * (x[*pivot] + sumX / count)};
        const Inliers inliers = inliersOf(x, y, line.affine);
        cutoff = inliers.cutoff;
        line.rms = inliers.rms;
    }
    return line;
}

double inlierRmsOf(const Column& x, const Column& y, const Affine& line) {
    return inliersOf(x, y, line).rms;
}

} // namespace ti
