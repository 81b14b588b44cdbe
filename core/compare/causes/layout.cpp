#include "core/base/number_text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/drop_axis.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/storage/comment.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Converts between two layouts by moving, adding and dropping axes, so that the code works for any image size.
Pipeline layoutConversion(const Inspection& from, const Inspection& to) {
    if (from.layout() == Layout::None || to.layout() == Layout::None)
        return {from.tensor.size() == to.tensor.size() ? Op(op::Reshape{to.tensor.shape})
                                                       : op::Comment{"Give B the axes of A."}};
    Pipeline pipeline;
    const bool dropsBatch = isBatched(from.layout()) && !isBatched(to.layout()) && from.view.items() == 1;
    if (dropsBatch)
        pipeline.add(op::DropAxis{0});
    if (from.layout() == Layout::HW)
        pipeline.add(op::AddAxis{isChannelsFirst(to.layout()) ? 0 : -1});
    else if (to.layout() == Layout::HW && from.view.channels() == 1)
        pipeline.add(op::DropAxis{from.axes().channelFromEnd()});
    else if (to.layout() != Layout::HW && from.axes().order() != to.axes().order())
        pipeline.add(op::toOrder(to.axes().order(), from.tensor.rank() - (dropsBatch ? 1 : 0)));
    if (isBatched(to.layout()) && !isBatched(from.layout()))
        pipeline.add(op::AddAxis{0});
    if (pipeline.empty())
        pipeline.add(op::Comment{"Give B the axes of A."});
    return pipeline;
}

CauseDescription describeLayout(const Comparison& comparison) {
    if (comparison.isRewrittenBy(CauseId::Layout))
        return describeRewrite(comparison, "with its axes laid out differently", "Give B the axes of A.");
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    return {.phrase = fmt::format("laid out as {}", nameOf(b.layout())),
            .title = fmt::format("Laid out as {}", nameOf(b.layout())),
            .message = fmt::format("A is {} {} and B is {} {}.", nameOf(a.layout()), shapeText(a.tensor.shape),
                                   nameOf(b.layout()), shapeText(b.tensor.shape)),
            .fix = {fmt::format("Lay B out as {}.", nameOf(a.layout())), layoutConversion(b, a)}};
}

} // namespace

const CauseMethods causes::kLayout{describeLayout};

} // namespace ti
