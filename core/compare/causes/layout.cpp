#include "core/base/text.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/storage/comment.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

Pipeline relaying(const Inspection& from, const Inspection& to) {
    Pipeline pipeline;
    const bool otherEnd = (isChannelsFirst(to.layout()) && isChannelsLast(from.layout())) ||
                          (isChannelsLast(to.layout()) && isChannelsFirst(from.layout()));
    if (otherEnd)
        pipeline.add(op::toOrder(to.axes().order(), from.tensor.rank()));
    if (to.tensor.size() == from.tensor.size() && (to.tensor.rank() != from.tensor.rank() || !otherEnd))
        pipeline.add(op::Reshape{to.tensor.shape});
    if (pipeline.empty())
        pipeline.add(op::Comment{"Add or drop the batch axis."});
    return pipeline;
}

Account narrateLayout(const Comparison& comparison) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    return {.phrase = fmt::format("laid out as {}", nameOf(b.layout())),
            .message = fmt::format("A is {} {} and B is {} {}.", nameOf(a.layout()), shapeText(a.tensor.shape),
                                   nameOf(b.layout()), shapeText(b.tensor.shape)),
            .fix = {fmt::format("Lay B out as {}.", nameOf(a.layout())), relaying(b, a)}};
}

} // namespace

const CauseMethods causes::kLayout{narrateLayout};

} // namespace ti
