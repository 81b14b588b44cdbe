#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// As in `x - mean / std`. The values alone could be those of a dark image, but the measured scaling cannot.
std::optional<Finding> findMeanAboveWhite(const Trace& trace, Index number) {
    const auto hasIt = [&](Index at) {
        const std::optional<Scaling>& scaling = trace.steps[at].provenance.scaling;
        // A mean of exactly white gives -1..0, which may be meant.
        return scaling && std::ranges::min(scaling->mean) > kWhite + kOvershoot;
    };
    const auto reachesModel = [&](Index end) { return hasIt(end) && isModelInput(trace.steps[end]); };
    const Step& step = trace.steps[number];
    if (!step.before || !hasIt(number) || hasIt(*step.before) ||
        std::ranges::none_of(trace.endsFrom(number), reachesModel))
        return std::nullopt;
    return Finding{
        .id = FindingId::OddScale,
        .title = "the subtracted mean is larger than white",
        .evidence = {"white becomes {white}, so no image can reach 0.",
                     {Fact::number("white", step.provenance.scaling.value().value(0, kWhite), 3)}},
        .fix = {"Subtract the mean in the units that the pixels have, and keep the brackets in (x - mean) / std."}};
}

} // namespace

const StepChecks stepChecks::kOddScale{.history = findMeanAboveWhite};

} // namespace ti
