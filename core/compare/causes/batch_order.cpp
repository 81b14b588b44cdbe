#include "core/base/english.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/ops/axes/reorder.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

CauseDescription describeBatchOrder(const Comparison& comparison) {
    const std::string phrase = "with its items in another order";
    const std::string advice = "Turn off shuffling, or sort the file list, in B's loader.";
    if (comparison.isRewrittenBy(CauseId::BatchOrder))
        return describeRewrite(comparison, phrase, advice);
    const std::vector<Index>& partners = comparison.chain.itemOfA;
    return {.phrase = phrase,
            .message = fmt::format("B holds A's {}, in that order.", numbered("item", partners)),
            .fix = {advice, {op::Reorder{0, op::placesIn(partners)}}}};
}

} // namespace

const CauseMethods causes::kBatchOrder{describeBatchOrder};

} // namespace ti
