#include "core/base/english.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/ops/axes/reorder.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace ti {
namespace {

/// With fewer distinct values, tensors match by chance, as two one-hot vectors or two masks of equal area do.
constexpr std::ptrdiff_t kFewestDistinct = 8;

/// For each slice along an axis, its values at the same sampled positions.
using Signatures = std::vector<std::vector<double>>;

/// Standardizes the signatures together. Passing all of them undoes a global scaling, and passing one undoes its own.
void standardize(std::span<std::vector<double>> signatures) {
    Moments moments;
    for (const std::vector<double>& signature : signatures)
        for (const double value : signature)
            moments.add(value);
    for (std::vector<double>& signature : signatures)
        for (double& value : signature)
            value = std::isfinite(value) && !moments.isConstant() ? (value - moments.mean) / moments.deviation() : 0;
}

Signatures signaturesAlong(const Tensor& tensor, int axis) {
    // With few slices, each gets more sampled positions, since sparse feature maps agree at most positions.
    constexpr Index kPlacesInAll = 1 << 15;
    constexpr Index kFewestPlaces = 16;
    Shape sliceShape = tensor.shape;
    sliceShape[axis] = 1;
    const Index size = elementCount(sliceShape);
    const Index places = std::min(size, std::max(kPlacesInAll / tensor.shape[axis], kFewestPlaces));
    Signatures signatures(tensor.shape[axis]);
    for (Index number = 0; number < places; ++number) {
        const std::byte* first = tensor.address(unravel(samplePosition(number, places, size), sliceShape));
        for (Index slice = 0; slice < tensor.shape[axis]; ++slice)
            signatures[slice].push_back(readElement(tensor.encoding, first + slice * tensor.strides[axis]));
    }
    return signatures;
}

/// For each slice of B, the index of the nearest slice of A. Empty unless they match one to one.
Shape matchNearest(const Signatures& ofA, const Signatures& ofB) {
    // The largest mean error, in standard deviations. Rounding to bfloat16 gives a tenth of this.
    constexpr double kSameSlice = 0.03;
    Shape unused = countingUp(std::ssize(ofA));
    Shape partners;
    for (const std::vector<double>& wanted : ofB) {
        const auto distanceTo = [&](Index slice) {
            return std::transform_reduce(wanted.begin(), wanted.end(), ofA[slice].begin(), 0.0, std::plus(),
                                         [](double x, double y) { return std::abs(x - y); });
        };
        std::vector<double> distances(unused.size());
        std::ranges::transform(unused, distances.begin(), distanceTo);
        const auto nearest = std::ranges::min_element(distances);
        if (*nearest > kSameSlice * static_cast<double>(wanted.size()))
            return {};
        partners.push_back(unused[nearest - distances.begin()]);
        unused.erase(unused.begin() + (nearest - distances.begin()));
    }
    return partners;
}

/// Like `matchNearest`, but only for exactly equal slices, which are matched by sorting.
Shape matchEqual(const Signatures& ofA, const Signatures& ofB) {
    const auto sorted = [](const Signatures& signatures) {
        Shape order = countingUp(std::ssize(signatures));
        std::ranges::stable_sort(order, [&](Index one, Index other) {
            return std::ranges::lexicographical_compare(signatures[one], signatures[other], [](double x, double y) {
                return std::is_lt(std::weak_order(x, y));
            });
        });
        return order;
    };
    const Shape orderOfA = sorted(ofA);
    const Shape orderOfB = sorted(ofB);
    Shape partners(ofA.size());
    for (std::size_t at = 0; at < partners.size(); ++at) {
        if (ofA[orderOfA[at]] != ofB[orderOfB[at]])
            return {};
        partners[orderOfB[at]] = orderOfA[at];
    }
    return partners;
}

std::ptrdiff_t distinctIn(const Signatures& signatures) {
    std::set<double> values;
    for (const std::vector<double>& signature : signatures)
        for (const double value : signature)
            if (!std::isnan(value) && values.insert(value).second && std::ssize(values) == kFewestDistinct)
                return kFewestDistinct;
    return std::ssize(values);
}

Shape matchSlices(const Tensor& a, const Tensor& b, int axis, CauseId cause) {
    // Comparing every pair among this many slices takes about 20 ms.
    constexpr Index kMostPaired = 1024;
    Signatures ofA = signaturesAlong(a, axis);
    Signatures ofB = signaturesAlong(b, axis);
    if (cause == CauseId::Reordered && distinctIn(ofA) < kFewestDistinct)
        return {};
    Shape partners = matchEqual(ofA, ofB);
    if (!partners.empty() || a.shape[axis] > kMostPaired)
        return partners;
    standardize(ofA);
    standardize(ofB);
    partners = matchNearest(ofA, ofB);
    if (!partners.empty() || cause != CauseId::ChannelOrder)
        return partners;
    for (Signatures* side : {&ofA, &ofB})
        for (std::vector<double>& signature : *side)
            standardize({&signature, 1});
    return matchNearest(ofA, ofB);
}

CauseId causeAlong(const Inspection& side, int axis) {
    const bool isClip = side.layout() == Layout::None && side.tensor.rank() > 4;
    if (axis == 0 && (isBatched(side.layout()) || isClip))
        return CauseId::BatchOrder;
    const bool channels = isClip ? side.tensor.shape[axis] == 3 : axis == side.axes().channel();
    return channels ? CauseId::ChannelOrder : CauseId::Reordered;
}

std::vector<double> sortedElementsOf(const Tensor& tensor) {
    const Tensor packed = tensor.contiguous();
    std::vector<double> values(tensor.size());
    readElements(packed.encoding, packed.first(), sizeOf(packed.dtype()), values);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    return values;
}

} // namespace

std::vector<Rewrite> proposeSliceOrders(const Inspection& a, const Inspection& b, Slices which,
                                        const Control& control) {
    // More slices than `kMostSlices` take too long to match, and a list beyond `kLongestList` is too long to paste.
    constexpr Index kMostSlices = 1 << 16;
    constexpr Index kLongestList = 4096;
    if (a.tensor.shape != b.tensor.shape)
        return {};
    for (int axis = 0; axis < b.tensor.rank(); ++axis) {
        control.throwIfCancelled();
        const CauseId cause = causeAlong(b, axis);
        const Index size = b.tensor.shape[axis];
        if ((cause == CauseId::Reordered) != (which == Slices::Others) || size < 2 || size > kMostSlices)
            continue;
        const Shape partners = matchSlices(a.tensor, b.tensor, axis, cause);
        if (std::ranges::is_sorted(partners))
            continue;
        Rewrite rewrite{.cause = cause,
                        .ofA = op::Reorder{axis, partners}.apply(a.tensor),
                        .message = fmt::format("Along axis {}, B holds A's {}, in that order.", axis,
                                               numbered("position", partners))};
        if (size <= kLongestList)
            rewrite.undo.add(op::Reorder{axis, op::placesIn(partners)});
        return {rewrite};
    }
    return {};
}

std::vector<Rewrite> proposeAnyOrder(const Inspection& a, const Inspection& b, const Control& control) {
    // Sorting this many elements takes half a second, and cannot be cancelled.
    constexpr Index kMostSorted = 5'000'000;

    // Means that are summed in a different order agree to within this share of the range.
    constexpr double kSameMean = 1e-6;
    const Moments& ofA = a.statistics.all;
    const Moments& ofB = b.statistics.all;
    if (a.tensor.size() != b.tensor.size() || a.tensor.size() > kMostSorted)
        return {};
    if (ofA.min != ofB.min || ofA.max != ofB.max || std::abs(ofA.mean - ofB.mean) > kSameMean * (ofA.max - ofA.min))
        return {};
    std::vector<double> elements = sortedElementsOf(a.tensor);
    control.throwIfCancelled();
    if (elements != sortedElementsOf(b.tensor) ||
        std::unique(elements.begin(), elements.end()) - elements.begin() < kFewestDistinct)
        return {};
    return {
        {.cause = CauseId::Reordered,

         .message = "B holds the same elements as A, in an order that no transposition or single axis accounts for."}};
}

} // namespace ti
