#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// With more axes longer than 1 than this, there are too many permutations to try.
constexpr std::size_t kMostOrderedAxes = 7;

Shape withoutOnes(Shape shape) {
    std::erase(shape, 1);
    return shape;
}

/// Samples a tensor at fixed positions of its flattened C order.
std::vector<double> probesOf(const Tensor& tensor) {
    constexpr Index kProbes = 192;
    std::vector<double> probes;
    for (Index number = 0; number < kProbes; ++number) {
        const std::byte* address = tensor.first();
        Index rest = scatter(number, tensor.size());
        for (int axis = tensor.rank() - 1; axis >= 0; --axis) {
            address += rest % tensor.shape[axis] * tensor.strides[axis];
            rest /= tensor.shape[axis];
        }
        probes.push_back(readElement(tensor.encoding, address));
    }
    return probes;
}

double correlationOf(const std::vector<double>& one, const std::vector<double>& other) {
    Moments first;
    Moments second;
    Moments sums;
    for (std::size_t at = 0; at < one.size(); ++at) {
        if (!std::isfinite(one[at] + other[at]))
            continue;
        first.add(one[at]);
        second.add(other[at]);
        sums.add(one[at] + other[at]);
    }
    const double covariance = (sums.squaredDeviations - first.squaredDeviations - second.squaredDeviations) / 2;
    const double spreads = first.squaredDeviations * second.squaredDeviations;
    return spreads > 0 ? covariance / std::sqrt(spreads) : 0;
}

/// A transposition of A or B after which the elements of both are in the same C order.
struct AxisOrder {
    Shape order;
    bool ofA;        ///< Whether A is the tensor that is transposed.
    bool keepsSizes; ///< The transposed tensor also has the other's shape, ignoring axes of size 1.
    double correlation;
};

/// Adds every permutation of the axes that are longer than 1, with its correlation.
void addOrders(std::vector<AxisOrder>& orders, const Tensor& transposed, const Tensor& other, bool ofA) {
    Shape longAxes;
    for (int axis = 0; axis < transposed.rank(); ++axis)
        if (transposed.shape[axis] > 1)
            longAxes.push_back(axis);
    const std::vector<double> wanted = probesOf(other);
    Shape moved = longAxes;
    for (bool more = longAxes.size() <= kMostOrderedAxes; more; more = std::ranges::next_permutation(moved).found) {
        Shape order = countingUp(transposed.rank());
        for (std::size_t at = 0; at < longAxes.size(); ++at)
            order[longAxes[at]] = moved[at];
        const Tensor tried = op::Transpose{order}.apply(transposed);
        const bool keepsSizes = withoutOnes(tried.shape) == withoutOnes(other.shape);
        // For B, the identity and the permutations that give A's shape would repeat what was found for A.
        if (ofA || (!keepsSizes && moved != longAxes))
            orders.push_back({order, ofA, keepsSizes, correlationOf(probesOf(tried), wanted)});
    }
}

Rewrite rewriteBy(const AxisOrder& found, const Tensor& a, const Tensor& b) {
    const op::Transpose forward{found.order};
    const op::Transpose inverse{op::placesIn(found.order)};
    const bool moves = !std::ranges::is_sorted(found.order);
    const Shape between = forward.apply(found.ofA ? a : b).shape;
    Pipeline toB;
    Pipeline toA;
    if (found.ofA) {
        if (moves)
            toB.add(forward);
        if (between != b.shape) {
            toB.add(op::Reshape{b.shape});
            toA.add(op::Reshape{between});
        }
        if (moves)
            toA.add(inverse);
    } else {
        toB = {op::Reshape{between}, inverse};
        toA = {forward, op::Reshape{a.shape}};
    }
    // Merging or splitting axes is a choice of layout, but the same sizes with reordered memory are a mistake.
    const bool scrambled = !found.keepsSizes && std::ranges::is_permutation(withoutOnes(a.shape), withoutOnes(b.shape));
    std::vector<std::string> steps;
    for (const Op& step : toB.ops())
        steps.push_back(step.description());
    return {.cause = scrambled ? CauseId::Scrambled : CauseId::Layout,
            .ofA = toB.apply(a),
            .undo = toA,
            .message = fmt::format("A is {} and B is {}; to get B, {}.", shapeText(a.shape), shapeText(b.shape),
                                   listed(steps))};
}

} // namespace

std::vector<Rewrite> proposeAxisOrders(const Inspection& a, const Inspection& b) {
    // The right order correlates better than this, even after per-channel normalization.
    constexpr double kPromising = 0.9;
    // Orders whose correlations are this close are tied, and the one that needs no reshape goes first.
    constexpr double kTie = 1e-9;
    constexpr std::size_t kMostProposed = 3;
    if (a.tensor.size() != b.tensor.size())
        return {};
    std::vector<AxisOrder> orders;
    addOrders(orders, a.tensor, b.tensor, true);
    addOrders(orders, b.tensor, a.tensor, false);
    std::ranges::stable_sort(orders, std::greater(),
                             [](const AxisOrder& one) { return one.correlation + (one.keepsSizes ? kTie : 0); });
    std::vector<Rewrite> rewrites;
    for (const AxisOrder& order : std::span(orders).first(std::min(orders.size(), kMostProposed))) {
        const bool isIdentity = std::ranges::is_sorted(order.order) && a.tensor.shape == b.tensor.shape;
        if (order.correlation < kPromising || isIdentity)
            break;
        rewrites.push_back(rewriteBy(order, a.tensor, b.tensor));
    }
    return rewrites;
}

} // namespace ti
