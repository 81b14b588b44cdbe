#include "core/model/layers/value_relations.hpp"

#include "core/compare/search/line_fit.hpp"
#include "core/model/layers/layer_matches.hpp"
#include "core/ops/axes/flip.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/pipeline.hpp"

#include <numeric>

namespace ti {
namespace {

/// Whether `y` changes little from each value of `x` to the next larger one.
bool isFunctionOf(std::span<const float> x, std::span<const float> y) {
    constexpr Index kSampled = 2048;
    // A rising function goes through its range once. SiLU dips a little first.
    constexpr double kLongestWay = 1.3;
    std::vector<std::pair<float, float>> points;
    for (Index number = 0; number < kSampled; ++number)
        if (const Index at = scatter(number, std::ssize(x)); std::isfinite(x[at] + y[at]))
            points.emplace_back(x[at], y[at]);
    std::ranges::sort(points);
    double way = 0;
    for (std::size_t at = 1; at < points.size(); ++at)
        way += std::abs(points[at].second - points[at - 1].second);
    return way > 0 && points.front().first < points.back().first &&
           way < kLongestWay * (points.back().second - points.front().second);
}

/// Weight decay leaves the filters of unused channels at nearly 0, where they have few digits left.
bool isDead(std::span<const float> filter) {
    constexpr float kLargestDeadWeight = 1e-12F;
    return std::ranges::all_of(filter, [](float weight) { return std::abs(weight) < kLargestDeadWeight; });
}

/// In double precision, since a folded BatchNorm may scale a filter by thousands.
double cosineOf(std::span<const float> a, std::span<const float> b) {
    const auto dot = [](std::span<const float> x, std::span<const float> y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0, std::plus(), std::multiplies<double>());
    };
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

/// Whether the filters of B point as A's do.
bool haveSameFilters(const Tensor& a, const Tensor& b, const Precision& precision) {
    if (a.shape != b.shape)
        return false;
    const bool isExact = precision == kFloat32Precision;
    const double leastCosine = isExact ? 0.999999 : 0.99;
    const Tensor ofA = asFloat32(a);
    const Tensor ofB = asFloat32(b);
    const Index length = a.size() / a.shape[0];
    Index live = 0;
    Index others = 0;
    for (Index start = 0; start < a.size(); start += length) {
        const std::span<const float> original = floatsOf(ofA).subspan(start, length);
        const std::span<const float> filter = floatsOf(ofB).subspan(start, length);
        if (isDead(original) || isDead(filter))
            continue;
        ++live;
        others += std::abs(cosineOf(original, filter)) >= leastCosine ? 0 : 1;
    }
    // In fewer bits, the filters of weak channels are rounded to noise.
    return live > 0 && others <= (isExact ? 0 : a.shape[0] / 10);
}

} // namespace

bool differByChannelLines(const Tensor& a, const Tensor& b, double proportions) {
    constexpr Index kMostPixels = 256;
    constexpr std::size_t kFewestPixels = 8;
    constexpr double kMostLeft = 0.01;
    const ImageView ofA = channelsOf(a, proportions);
    const ImageView ofB = channelsOf(b, proportions);
    double before = 0;
    double after = 0;
    for (Index c = 0; c < ofA.channels(); ++c) {
        Column x;
        Column y;
        for (Index number = 0; number < std::min(kMostPixels, ofA.pixels()); ++number) {
            const auto [row, column] = std::div(scatter(number, ofA.pixels()), ofA.width());
            if (ofA.at(c, row, column) * ofB.at(c, row, column) == 0)
                continue;
            x.push_back(ofA.at(c, row, column));
            y.push_back(ofB.at(c, row, column));
        }
        if (x.size() < kFewestPixels)
            continue;
        const Affine line = fitLine(x, y).affine;
        for (std::size_t at = 0; at < x.size(); ++at) {
            before += std::pow(y[at] - x[at], 2);
            after += std::pow(y[at] - line(x[at]), 2);
        }
    }
    return after < kMostLeft * before;
}

bool differByFunction(const Tensor& a, const Tensor& b) {
    // A small error of any kind would pass for a function, unless most of it is explained.
    constexpr double kLargestSqnr = 45;
    const bool isLarge = errorBetween(floatsOf(a), floatsOf(b)).sqnr < kLargestSqnr;
    return isLarge && (isFunctionOf(floatsOf(a), floatsOf(b)) || isFunctionOf(floatsOf(b), floatsOf(a)));
}

KernelRelation relationOfWeights(const Tensor& a, const Tensor& b, const Precision& precision) {
    const auto undoes = [&](const Pipeline& change) { return haveSameFilters(a, change.apply(b), precision); };
    // Formats store a linear layer's matrix either way round.
    if (undoes({}) || (b.rank() == 2 && a.shape != b.shape && undoes({op::Transpose{{1, 0}}})))
        return KernelRelation::Same;
    if (b.rank() != 4)
        return KernelRelation::Other;
    if (undoes({op::Transpose{{0, 1, 3, 2}}}))
        return KernelRelation::Transposed;
    return undoes({op::Flip{2}, op::Flip{3}}) ? KernelRelation::Flipped : KernelRelation::Other;
}

} // namespace ti
