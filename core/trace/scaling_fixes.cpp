#include "core/trace/scaling_fixes.hpp"

#include "core/model/fit/misfit_words.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/values/normalize.hpp"

namespace ti {
namespace {

/// The last step, up to this one, that has scaled the image.
std::optional<Index> lastScaling(const Trace& trace, Index number) {
    std::vector<Index> path = trace.pathTo(number);
    std::erase_if(path,
                  [&](Index at) { return !trace.steps[at].has(CauseId::Scaling) || trace.steps[at].isAugmentation; });
    return path.empty() ? std::nullopt : std::optional(path.back());
}

/// Has a step that only scales, and perhaps moves the channels, give the values of `wanted` instead.
void rescaleTo(const Recipe& wanted, const Step& before, const Step& step, Problem& problem) {
    const Inspection& given = *before.inspection;
    const Inspection& made = *step.inspection;
    const bool onlyScales =
        std::ranges::includes(CauseSet{CauseId::Layout, CauseId::Scaling}, step.change->chain.causes) &&
        given.tensor.rank() == made.tensor.rank() && given.tensor.backend == made.tensor.backend;
    problem.place = FixPlace::None;
    // Code for the whole of a loop's work cannot stand in for one of its turns.
    const bool isInLoop = before.role == StepRole::Line && before.site.isAt(step.site);
    if (!onlyScales || isInLoop || !before.provenance.scaling || given.view.channels() != 3)
        return;
    const Scaling& own = *before.provenance.scaling;
    Scaling rest;
    for (Index c = 0; c < 3; ++c) {
        rest.mean[c] = own.value(c, wanted.scaling.mean[c]);
        rest.deviation[c] = wanted.scaling.deviation[c] / own.deviation[c];
    }
    const bool movesChannels = given.axes().order() != made.axes().order();
    const bool isSpare = own.distanceTo(wanted.scaling) < kSameConstants;
    problem.place = isSpare && !movesChannels && before.dtype == step.dtype ? FixPlace::Delete : FixPlace::Instead;
    problem.fix.pipeline = {op::Normalize{rest, given.axes().channelFromEnd()}};
    if (movesChannels)
        problem.fix.pipeline.add(op::toOrder(made.axes().order(), given.tensor.rank()));
}

} // namespace

bool isOfScaling(FindingId id) {
    using enum FindingId;
    constexpr std::array kOfScaling{ScaledTwice, NotScaled,        ScaledUp,   StandardizedTwice,
                                    StdInverted, ConstantsSwapped, MixedUnits, OddScale};
    return std::ranges::count(kOfScaling, id) > 0;
}

std::optional<Problem> findMeanAboveWhite(const Trace& trace, Index number) {
    const auto hasIt = [&](Index at) {
        const std::optional<Scaling>& scaling = trace.steps[at].provenance.scaling;
        // A mean of exactly white gives -1..0, which may be meant.
        return scaling && std::ranges::min(scaling->mean) > kWhite + kOvershoot;
    };
    const auto reachesModel = [&](Index end) { return hasIt(end) && isModelInput(trace.steps[end]); };
    const Step& step = trace.steps[number];
    if (!step.before || !hasIt(number) || hasIt(*step.before) ||
        std::ranges::none_of(trace.endsFrom(number), reachesModel) ||
        trace.hasProblemUpTo(number, [](const Problem& named) { return isOfScaling(named.id); }))
        return std::nullopt;
    return Problem{
        {.id = FindingId::OddScale,
         .title = "more is subtracted than white is worth",
         .evidence = {"white becomes {white}, so no image can reach 0.",
                      {Fact::number("white", step.provenance.scaling.value().value(0, kWhite), 3)}},
         .fix = {"Subtract the mean in the units that the pixels have, and keep the brackets in (x - mean) / std."}}};
}

Problem withFixForLine(const Finding& finding, const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    Problem problem{finding, FixPlace::After};
    // It was found in the first few items only, so their numbers would mislead.
    problem.items.clear();
    const auto& fit = step.judged->recipe();
    if (!step.change || !isOfScaling(finding.id) || !fit || fit->hypothesis.isHealthy())
        return problem;
    const Step& before = trace.steps[step.before.value()];
    rescaleTo(fit->recipe(), before, step, problem);
    const std::optional<Index> earlier = lastScaling(trace, *step.before);
    if (earlier && (finding.id == FindingId::ScaledTwice || finding.id == FindingId::StandardizedTwice))
        problem.evidence.add(" Line {first_at} has done so already.",
                             {Fact::word("first_at", std::to_string(trace.steps[*earlier].place().line))});
    if (finding.id == FindingId::ScaledTwice && step.site.mentions("return_tensors"))
        problem.fix.text = "The processor divides by 255 itself. Give it the 8-bit image, or pass do_rescale=False.";
    if (finding.id != FindingId::NotScaled || before.name == "ToTensor")
        return problem;
    problem.fix.text = "Divide the pixels by 255 before standardizing.";
    if (before.provenance.scaling != Scaling{})
        return problem;
    problem.place = FixPlace::Before;
    problem.fix.pipeline = {op::Normalize{recipeNamed("unit").scaling, -1}};
    if (before.name == "ToDtype")
        problem.fix.text = "Give ToDtype scale=True, so that it divides by 255.";
    return problem;
}

std::optional<std::pair<Index, Problem>> atScalingStep(const Finding& misfit, const Recipe& wanted, const Trace& trace,
                                                       Index fed) {
    const std::optional<Index> number = lastScaling(trace, fed);
    const std::optional<Scaling>& own = trace.steps[fed].provenance.scaling;
    if (!number || !own || trace.steps[*number].isFed() || (familyOf(*own) == Family::Unit && wanted.standardizes()))
        return std::nullopt;
    const Step& step = trace.steps[*number];
    Problem problem{misfit};
    rescaleTo(wanted, trace.steps[step.before.value()], step, problem);
    problem.fix.text = problem.place == FixPlace::Delete
                           ? "The values were what the model takes before this step."
                           : fmt::format("Scale the image as the model expects, with {}.", constantsPhrase(wanted));
    return std::pair(*number, problem);
}

} // namespace ti
