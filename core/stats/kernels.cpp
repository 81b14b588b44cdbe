#include "core/stats/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/stats/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ti::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Doubles>;

HWY_INLINE Vector loadWide(const double* from) {
    return hn::LoadU(Doubles(), from);
}

HWY_INLINE Vector loadWide(const float* from) {
    return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), from));
}

HWY_INLINE void addValue(Vector value, Vector pivot, Vector& sum, Vector& squares, Vector& min, Vector& max) {
    const Vector centred = hn::Sub(value, pivot);
    sum = hn::Add(sum, centred);
    squares = hn::MulAdd(centred, centred, squares);
    min = hn::Min(min, value);
    max = hn::Max(max, value);
}

/// Processes three vectors at a time, which gives enough independent sums to hide latency and still fits in 16
/// registers.
template <class Real>
HWY_INLINE void accumulateAny(const Real* values, Index groups, LaneSums& sums) {
    const auto width = static_cast<Index>(hn::Lanes(Doubles()));
    for (Index lane = 0; lane < kLanes; lane += 3 * width) {
        const auto load = [&](const Lanes& lanes, Index part)
                              HWY_ATTR { return loadWide(&lanes[lane + part * width]); };
        const auto store = [&](Lanes& lanes, Vector first, Vector second, Vector third) HWY_ATTR {
            hn::StoreU(first, Doubles(), &lanes[lane]);
            hn::StoreU(second, Doubles(), &lanes[lane + width]);
            hn::StoreU(third, Doubles(), &lanes[lane + 2 * width]);
        };
        const Vector pivot0 = load(sums.pivot, 0), pivot1 = load(sums.pivot, 1), pivot2 = load(sums.pivot, 2);
        Vector sum0 = load(sums.sum, 0), sum1 = load(sums.sum, 1), sum2 = load(sums.sum, 2);
        Vector squares0 = load(sums.squares, 0), squares1 = load(sums.squares, 1), squares2 = load(sums.squares, 2);
        Vector min0 = load(sums.min, 0), min1 = load(sums.min, 1), min2 = load(sums.min, 2);
        Vector max0 = load(sums.max, 0), max1 = load(sums.max, 1), max2 = load(sums.max, 2);
        for (Index group = 0; group < groups; ++group) {
            const Real* from = values + group * kLanes + lane;
            addValue(loadWide(from), pivot0, sum0, squares0, min0, max0);
            addValue(loadWide(from + width), pivot1, sum1, squares1, min1, max1);
            addValue(loadWide(from + 2 * width), pivot2, sum2, squares2, min2, max2);
        }
        store(sums.sum, sum0, sum1, sum2);
        store(sums.squares, squares0, squares1, squares2);
        store(sums.min, min0, min1, min2);
        store(sums.max, max0, max1, max2);
    }
}

void accumulateFloats(const float* values, Index groups, LaneSums& sums) {
    accumulateAny(values, groups, sums);
}

void accumulateDoubles(const double* values, Index groups, LaneSums& sums) {
    accumulateAny(values, groups, sums);
}

HWY_INLINE double total(Vector sums) {
    return hn::GetLane(hn::SumOfLanes(Doubles(), sums));
}

ErrorSums sumFloatErrors(const float* a, const float* b, Index count, const ErrorTerms& terms) {
    const Doubles doubles;
    const Vector gain = hn::Set(doubles, terms.gain);
    const Vector offset = hn::Set(doubles, terms.offset);
    const Vector absoluteTolerance = hn::Set(doubles, terms.absoluteTolerance);
    const Vector relativeTolerance = hn::Set(doubles, terms.relativeTolerance);
    const Vector one = hn::Set(doubles, 1);
    Vector largest = hn::Zero(doubles), absolute = largest, squared = largest, outside = largest;
    Vector product = largest, expectedEnergy = largest, actualEnergy = largest;
    for (Index at = 0; at < count; at += static_cast<Index>(hn::Lanes(doubles))) {
        const Vector expected = hn::MulAdd(loadWide(a + at), gain, offset);
        const Vector actual = loadWide(b + at);
        const Vector error = hn::Abs(hn::Sub(actual, expected));
        const Vector tolerance = hn::MulAdd(hn::Abs(expected), relativeTolerance, absoluteTolerance);
        largest = hn::Max(largest, error);
        absolute = hn::Add(absolute, error);
        squared = hn::MulAdd(error, error, squared);
        outside = hn::Add(outside, hn::IfThenElseZero(hn::Gt(error, tolerance), one));
        product = hn::MulAdd(expected, actual, product);
        expectedEnergy = hn::MulAdd(expected, expected, expectedEnergy);
        actualEnergy = hn::MulAdd(actual, actual, actualEnergy);
    }
    return {hn::GetLane(hn::MaxOfLanes(doubles, largest)),
            total(absolute),
            total(squared),
            total(outside),
            total(product),
            total(expectedEnergy),
            total(actualEnergy)};
}

} // namespace
} // namespace ti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ti {

HWY_EXPORT(accumulateFloats);
HWY_EXPORT(accumulateDoubles);
HWY_EXPORT(sumFloatErrors);

void accumulate(const float* values, Index groups, LaneSums& sums) {
    HWY_DYNAMIC_DISPATCH(accumulateFloats)(values, groups, sums);
}

void accumulate(const double* values, Index groups, LaneSums& sums) {
    HWY_DYNAMIC_DISPATCH(accumulateDoubles)(values, groups, sums);
}

ErrorSums sumErrors(const float* a, const float* b, Index count, const ErrorTerms& terms) {
    return HWY_DYNAMIC_DISPATCH(sumFloatErrors)(a, b, count, terms);
}

} // namespace ti
#endif
