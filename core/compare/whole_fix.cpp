#include "core/compare/whole_fix.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/round.hpp"
#include "core/ops/values/round_levels.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The largest tensor on which a fix is tested: 32 images of 224 by 224, which take some tens of milliseconds.
constexpr Index kLargestRun = 5'000'000;

std::optional<Tensor> resultOf(const Pipeline& code, const Tensor& tensor) {
    try {
        return code.apply(tensor);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// The sort key that orders the causes' code. Each cause's code assumes that the more urgent causes are already undone.
int undoOrderOf(const Comparison& comparison, CauseId cause) {
    if (comparison.isRewrittenBy(cause)) // The other causes were found with B's own axes.
        return cause == CauseId::Remapped ? 0 : std::numeric_limits<int>::max();
    // The padding's position is known in B as it is, so it is removed before B's orientation is restored.
    return cause == CauseId::Padding ? kindOf(CauseId::Orientation).urgency - 1 : kindOf(cause).urgency;
}

Pipeline castingTo(DType wanted, DType given) {
    Pipeline casting;
    if (!isFloat(wanted) && isFloat(given))
        casting.add(wanted == DType::UInt8 ? Op(op::RoundLevels{}) : op::Round{});
    const bool narrowsIntegers = !isFloat(given) && !isFloat(wanted) && sizeOf(wanted) < sizeOf(given);
    if (wanted != given && isNativeNumPyDType(wanted) && !narrowsIntegers)
        casting.add(op::Cast{wanted});
    return casting;
}

/// Appends a cast to A's dtype, and records how close the fixed tensor is to A.
void checkAgainstA(WholeFix& fix, const Tensor& fixed, const Comparison& comparison) {
    // Float32 arithmetic from A to B and back changes a value by up to this share of the range.
    constexpr double kArithmetic = 1e-5;
    const Inspection& a = *comparison.a;
    const Pipeline casting = castingTo(a.tensor.dtype(), fixed.dtype());
    fix.pipeline.add(casting);
    if (fixed.shape != a.tensor.shape)
        return;
    const ImageView result = viewOf(casting.apply(fixed), a.axes());
    Tolerance tolerance = comparison.tolerance;
    tolerance.absolute = std::max(tolerance.absolute, kArithmetic * (a.statistics.all.max - a.statistics.all.min));
    const AlignedItem pairs = [&](Index item) { return Aligned::asTheyAre(a.view.item(item), result.item(item)); };
    const Metrics left = measure(result.items(), pairs, tolerance);
    fix.exact = left.withinTolerance();
    if (!fix.exact)
        fix.pipeline.add(op::Comment{
            fmt::format("Approximate: the result differs from A by up to {}.", numberText(left.all.largest(), 3))});
}

} // namespace

bool runsOn(const Pipeline& code, const Tensor& tensor) {
    return tensor.size() > kLargestRun || resultOf(code, tensor).has_value();
}

std::optional<WholeFix> wholeFixOf(const Comparison& comparison) {
    std::vector<Cause> causes = comparison.causes;
    std::ranges::stable_sort(causes, {}, [&](const Cause& cause) { return undoOrderOf(comparison, cause.id); });
    WholeFix fix;
    std::vector<std::string> notUndone;
    for (const Cause& cause : causes) {
        const Pipeline code = cause.undo.value_or(cause.fix.pipeline);
        if (code.changesAnything())
            fix.pipeline.add(code);
        else if (cause.id != CauseId::ChannelOrder || !cause.undo)
            notUndone.emplace_back(nameOf(cause.id));
    }
    if (fix.pipeline.empty())
        return std::nullopt;
    if (comparison.b->tensor.size() > kLargestRun)
        fix.pipeline.add(
            op::Comment{"The causes were checked on every element, but B is too large to test this code on."});
    else if (const std::optional<Tensor> fixed = resultOf(fix.pipeline, comparison.b->tensor))
        checkAgainstA(fix, *fixed, comparison);
    else
        return std::nullopt;
    if (!notUndone.empty())
        fix.pipeline.add(op::Comment{fmt::format("Not undone: {}.", listed(notUndone))});
    return fix;
}

} // namespace ti
