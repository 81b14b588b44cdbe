#include "core/compare/whole_fix.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/round.hpp"
#include "core/ops/values/round_levels.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// A batch of 32 at 224 pixels a side, for which the code takes some tens of milliseconds.
constexpr Index kLargestRun = 5'000'000;

std::optional<Tensor> resultOf(const Pipeline& code, const Tensor& tensor) {
    try {
        return code.apply(tensor);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Each cause's code assumes that the more urgent ones are gone.
int turnOf(const Comparison& comparison, CauseId cause) {
    if (comparison.isRewrittenBy(cause)) // The others were found on B's own axes.
        return cause == CauseId::Remapped ? 0 : std::numeric_limits<int>::max();
    // Its place is known in B as it is, before that is turned back.
    return cause == CauseId::Padding ? kindOf(CauseId::Orientation).urgency - 1 : kindOf(cause).urgency;
}

Pipeline castingTo(DType wanted, DType given) {
    Pipeline casting;
    if (!isFloat(wanted) && isFloat(given))
        casting.add(wanted == DType::UInt8 ? Op(op::RoundLevels{}) : op::Round{});
    if (wanted != given && isNativeNumPyDType(wanted) &&
        (isFloat(given) || isFloat(wanted) || sizeOf(wanted) >= sizeOf(given)))
        casting.add(op::Cast{wanted});
    return casting;
}

/// Finishes the code with A's dtype, and says how near to A it comes.
void holdAgainstA(WholeFix& fix, const Tensor& mended, const Comparison& comparison) {
    // Float32 arithmetic moves a value by this share of the range, on the way to B and back.
    constexpr double kArithmetic = 1e-5;
    const Inspection& a = *comparison.a;
    const Pipeline casting = castingTo(a.tensor.dtype(), mended.dtype());
    fix.pipeline.add(casting);
    if (mended.shape != a.tensor.shape)
        return;
    const ImageView result = viewOf(casting.apply(mended), a.axes());
    Tolerance tolerance = comparison.tolerance;
    tolerance.absolute = std::max(tolerance.absolute, kArithmetic * (a.statistics.all.max - a.statistics.all.min));
    const AlignedItem pairs = [&](Index item) { return Aligned::asTheyAre(a.view.item(item), result.item(item)); };
    const Metrics left = measure(result.items(), pairs, tolerance);
    fix.exact = left.withinTolerance();
    if (!fix.exact)
        fix.pipeline.add(
            op::Comment{fmt::format("Only near: the result is up to {} from A.", numberText(left.all.largest(), 3))});
}

} // namespace

bool runsOn(const Pipeline& code, const Tensor& tensor) {
    return tensor.size() > kLargestRun || resultOf(code, tensor).has_value();
}

std::optional<WholeFix> wholeFixOf(const Comparison& comparison) {
    std::vector<Cause> causes = comparison.causes;
    std::ranges::stable_sort(causes, {}, [&](const Cause& cause) { return turnOf(comparison, cause.id); });
    WholeFix fix;
    std::vector<std::string> kept;
    for (const Cause& cause : causes) {
        const Pipeline code = cause.undo.value_or(cause.fix.pipeline);
        if (code.changesAnything())
            fix.pipeline.add(code);
        else if (cause.id != CauseId::ChannelOrder || !cause.undo)
            kept.emplace_back(nameOf(cause.id));
    }
    if (fix.pipeline.empty())
        return std::nullopt;
    if (comparison.b->tensor.size() > kLargestRun)
        fix.pipeline.add(
            op::Comment{"The causes were checked on every element, but this code was not run on so many."});
    else if (const std::optional<Tensor> mended = resultOf(fix.pipeline, comparison.b->tensor))
        holdAgainstA(fix, *mended, comparison);
    else
        return std::nullopt;
    if (!kept.empty())
        fix.pipeline.add(op::Comment{fmt::format("Not undone: {}.", listed(kept))});
    return fix;
}

} // namespace ti
