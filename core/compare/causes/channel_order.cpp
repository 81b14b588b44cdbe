#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/causes/value_fix.hpp"
#include "core/ops/arrangements.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Pipeline fixFor(const Comparison& comparison, const ValueMap& values) {
    if (!values.scales())
        return undoingValues(comparison, values.unscaled);
    // Undo only the channel swap, and leave B's own recipe in place for the scaling fix.
    const auto& fit = comparison.b->recipe();
    return underRecipe(comparison.b->axes(), fit && values.channels.size() == 3 ? fit->stored() : Scaling{},
                       {restoringChannelOrder(comparison)});
}

CauseDescription describeChannelOrder(const Comparison& comparison) {
    if (comparison.isRewrittenBy(CauseId::ChannelOrder))
        return describeRewrite(comparison, "with its channels permuted", "Put B's channels in A's order.");
    const ValueMap& values = *comparison.chain.find<ValueMap>();
    const std::vector<Index>& from = values.channels;
    const bool reversed = from.size() >= 3 && from[0] == 2 && from[1] == 1 && from[2] == 0;
    const bool beforeRecipe = values.unscaled[0] != Affine{} && !values.scales();
    const std::string advice =
        reversed ? "Swap B's channels between BGR and RGB right after reading (cvtColor, or swapRB in blobFromImage)."
                 : "Put B's channels in A's order.";
    return {.phrase = reversed ? "with its channels reversed" : "with its channels permuted",
            .title = reversed ? "Channels reversed" : "",
            .message = fmt::format("B's channels are A's {}{}{}.", indexText(from), reversed ? ": RGB against BGR" : "",
                                   beforeRecipe ? ", swapped before the recipe" : ""),
            .fix = {advice, fixFor(comparison, values)},
            // The code that undoes a scaling also restores the channel order.
            .undo = values.scales() ? std::optional(Pipeline{}) : std::nullopt};
}

} // namespace

const CauseMethods causes::kChannelOrder{describeChannelOrder};

} // namespace ti
