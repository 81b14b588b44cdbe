#include "core/compare/causes/value_fix.hpp"

#include "core/ops/arrangements.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/denormalize.hpp"

namespace ti {

Op restoringChannelOrder(const Comparison& comparison) {
    return reorderingChannels(comparison.b->axes(), op::placesIn(comparison.chain.find<ValueMap>()->channels));
}

Pipeline undoingValues(const Comparison& comparison, const std::vector<Affine>& lines) {
    const Scaling recipe = ValueMap::asRecipe(lines);
    const int axis = comparison.b->axes().channelFromEnd();
    Pipeline pipeline;
    if (lines.size() != 3 && std::ranges::count(lines, lines[0]) != std::ssize(lines))
        pipeline.add(op::Rescale{lines, axis}.inverse().value());
    else if (recipe != Scaling{})
        pipeline.add(op::Denormalize{recipe, axis});
    if (comparison.chain.causes.contains(CauseId::ChannelOrder) && !comparison.isRewrittenBy(CauseId::ChannelOrder))
        pipeline.add(restoringChannelOrder(comparison));
    return pipeline;
}

} // namespace ti
