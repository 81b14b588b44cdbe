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
    if (!recipe.isUniform() && lines.size() != 3)
        return {op::Comment{"Each channel has its own scale and offset; see the causes."}};
    Pipeline pipeline;
    if (recipe != Scaling{})
        pipeline.add(op::Denormalize{recipe, comparison.b->axes().channelFromEnd()});
    if (comparison.chain.causes.contains(CauseId::ChannelOrder))
        pipeline.add(restoringChannelOrder(comparison));
    return pipeline;
}

} // namespace ti
