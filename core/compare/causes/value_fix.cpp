#include "core/compare/causes/value_fix.hpp"

#include "core/ops/arrangements.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/denormalize.hpp"

namespace ti {
namespace {

/// Whether all channels have the same gain and offset. Each is fitted separately, so they differ by float32 rounding.
bool areSameForAllChannels(const std::vector<Affine>& lines) {
    constexpr double kRounding = 1e-6;
    const Affine& first = lines.front();
    return std::ranges::all_of(lines, [&](const Affine& line) {
        return std::abs(line.gain - first.gain) <= kRounding * std::abs(first.gain) &&
               std::abs(line.offset - first.offset) <= kRounding * (std::abs(first.gain) + std::abs(first.offset));
    });
}

} // namespace

Op restoringChannelOrder(const Comparison& comparison) {
    return reorderingChannels(comparison.b->axes(), op::placesIn(comparison.chain.find<ValueMap>()->channels));
}

Pipeline undoingValues(const Comparison& comparison, const std::vector<Affine>& fitted) {
    const std::vector<Affine> lines = areSameForAllChannels(fitted) ? std::vector{fitted[0]} : fitted;
    const Scaling recipe = ValueMap::asRecipe(lines);
    const int axis = comparison.b->axes().channelFromEnd();
    Pipeline pipeline;
    if (lines.size() != 3 && lines.size() != 1)
        pipeline.add(op::Rescale{lines, axis}.inverse().value());
    else if (recipe != Scaling{})
        pipeline.add(op::Denormalize{recipe, axis});
    if (comparison.chain.causes.contains(CauseId::ChannelOrder) && !comparison.isRewrittenBy(CauseId::ChannelOrder))
        pipeline.add(restoringChannelOrder(comparison));
    return pipeline;
}

} // namespace ti
