#include "core/tensor/gap_kernel.hpp"

#include "core/tensor/sequence.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/tensor/gap_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ti::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void addGaps(const float* window, Index anchors, Index spacing, std::span<float> sums) {
    const hn::ScalableTag<float> floats;
    const auto lanes = static_cast<Index>(hn::Lanes(floats));
    const auto largest = hn::Set(floats, kLargestGap<float>);
    Index lag = 0;
    for (; lag + lanes <= std::ssize(sums); lag += lanes) {
        auto sum = hn::LoadU(floats, sums.data() + lag);
        for (Index anchor = 0; anchor < anchors * spacing; anchor += spacing) {
            const auto gap =
                hn::Abs(hn::Sub(hn::LoadU(floats, window + anchor + lag), hn::Set(floats, window[anchor])));
            sum = hn::Add(sum, hn::IfThenElseZero(hn::Lt(gap, largest), gap));
        }
        hn::StoreU(sum, floats, sums.data() + lag);
    }
    for (; lag < std::ssize(sums); ++lag)
        for (Index anchor = 0; anchor < anchors * spacing; anchor += spacing)
            sums[lag] += finiteGap(window[anchor + lag], window[anchor]);
}

} // namespace
} // namespace ti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ti {

HWY_EXPORT(addGaps);

void addGapsFromAnchors(const float* window, Index anchors, Index spacing, std::span<float> sums) {
    HWY_DYNAMIC_DISPATCH(addGaps)(window, anchors, spacing, sums);
}

} // namespace ti
#endif
