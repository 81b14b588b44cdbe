#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/repair_of_b.hpp"
#include "core/diagnose/unscrambling_repair.hpp"

namespace ti {
namespace {

CauseDescription describeScrambled(const Comparison& comparison) {
    if (comparison.isRewrittenBy(CauseId::Scrambled))
        return describeRewrite(comparison, "with its axes scrambled",
                               "Replace the reshape (or view) with a transpose.");
    const Repair& repair = comparison.chain.find<RepairOfB>()->repair;
    const bool planar = repair.order == MemoryOrder::Planar;
    return {.phrase = "with its axes scrambled",
            .message = planar ? "B's data is interleaved (HWC) in memory, but was read as planar (CHW)."
                              : "B's data is planar (CHW) in memory, but was read as interleaved (HWC).",
            .fix = {std::string(kUnscramblingAdvice), repair.ofTensor}};
}

} // namespace

const CauseMethods causes::kScrambled{.describe = describeScrambled, .shownBy = FindingId::ScrambledAxes};

} // namespace ti
