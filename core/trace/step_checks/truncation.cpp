#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/round_levels.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// A cast to integers of values that span only a few of them.
std::optional<Finding> findTruncation(const Step& before, const Step& after) {
    constexpr double kByte = 256;
    const Inspection& a = *before.inspection;
    const Moments& all = a.statistics.all;
    const std::optional<Scaling>& scaling = before.provenance.scaling;
    const bool castsToIntegers = isFloat(before.dtype) && !isFloat(after.dtype) && after.dtype != DType::Bool;
    const bool spansFewIntegers = scaling && !(kWhite / scaling->deviation[0] > kFewestLevels);
    if (!castsToIntegers || !spansFewIntegers || !a.meaning.isAmong(kPhotographs) || all.isConstant())
        return std::nullopt;
    const auto isCast = [&](const ValuePair& pair) {
        return std::remainder(std::trunc(pair.before) - pair.after, kByte) == 0;
    };
    const auto channels = valuePairsOf(before, after);
    if (channels.empty() ||
        !std::ranges::all_of(channels, [&](const auto& pairs) { return std::ranges::all_of(pairs, isCast); }))
        return std::nullopt;
    return Finding{.id = FindingId::TruncatedValues,
                   .basis = FindingBasis::Fact,
                   .title = "the cast to integers wipes the image out",
                   .evidence = {"its values run from {min} to {max}, and {dtype} keeps only their whole part.",
                                {Fact::number("min", all.min, 3), Fact::number("max", all.max, 3),
                                 Fact::word("dtype", nameOf(after.dtype))}},
                   .fix = {"Bring the values back to 0..255 before the cast, or keep them as floats.",
                           {op::Denormalize{*scaling, a.axes().channelFromEnd()}, op::RoundLevels{}}},
                   .place = FixPlace::Before};
}

} // namespace

const StepChecks stepChecks::kTruncatedValues{.change = findTruncation};

} // namespace ti
