#include "core/trace/scaling_fixes.hpp"

#include "core/model/fit/model_words.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/verdict/symptoms.hpp"

namespace ti {
namespace {

/// The last step, up to this one, that has scaled the image.
std::optional<Index> lastScaling(const Trace& trace, Index number) {
    std::vector<Index> path = trace.pathTo(number);
    std::erase_if(path,
                  [&](Index at) { return !trace.steps[at].has(CauseId::Scaling) || trace.steps[at].isAugmentation; });
    return path.empty() ? std::nullopt : std::optional(path.back());
}

/// Makes the fix replace a step that only scales, and perhaps moves the channels, with one that gives `wanted`.
void rescaleTo(const Recipe& wanted, const Step& before, const Step& step, Finding& finding) {
    const Inspection& given = *before.inspection;
    const Inspection& made = *step.inspection;
    const bool onlyScales =
        std::ranges::includes(CauseSet{CauseId::Layout, CauseId::Scaling}, step.change->chain.causes) &&
        given.tensor.rank() == made.tensor.rank() && given.tensor.backend == made.tensor.backend;
    finding.place = FixPlace::None;
    // Code that does the work of a whole loop cannot replace one of its iterations.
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
    finding.place = isSpare && !movesChannels && before.dtype == step.dtype ? FixPlace::Delete : FixPlace::Instead;
    finding.fix.pipeline = {op::Normalize{rest, given.axes().channelFromEnd()}};
    if (movesChannels)
        finding.fix.pipeline.add(op::toOrder(made.axes().order(), given.tensor.rank()));
}

} // namespace

Finding withFixForLine(Finding finding, const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    finding.step = number;
    finding.place = FixPlace::After;
    // The finding was made in the first few items only, so their numbers would mislead.
    finding.items.clear();
    const auto& fit = step.judged->recipe();
    if (!step.change || !isMisscaling(finding.id) || !fit || fit->hypothesis.isHealthy())
        return finding;
    const Step& before = trace.steps[step.before.value()];
    rescaleTo(fit->recipe(), before, step, finding);
    const std::optional<Index> earlier = lastScaling(trace, *step.before);
    if (earlier && (finding.id == FindingId::ScaledTwice || finding.id == FindingId::StandardizedTwice))
        finding.evidence.add(" Line {first_at} has done so already.",
                             {Fact::word("first_at", std::to_string(trace.steps[*earlier].place().line))});
    if (finding.id == FindingId::ScaledTwice && step.passesKeyword("return_tensors"))
        finding.fix.text = "The processor divides by 255 itself. Give it the 8-bit image, or pass do_rescale=False.";
    if (finding.id != FindingId::NotScaled || before.name == "ToTensor")
        return finding;
    finding.fix.text = "Divide the pixels by 255 before standardizing.";
    if (before.provenance.scaling != Scaling{})
        return finding;
    finding.place = FixPlace::Before;
    finding.fix.pipeline = {op::Normalize{recipeNamed("unit").scaling, -1}};
    if (before.name == "ToDtype")
        finding.fix.text = "Give ToDtype scale=True, so that it divides by 255.";
    return finding;
}

void moveToScalingStep(Finding& finding, const Recipe& wanted, const Trace& trace, Index fed) {
    const std::optional<Index> number = lastScaling(trace, fed);
    const std::optional<Scaling>& own = trace.steps[fed].provenance.scaling;
    if (!number || !own || trace.steps[*number].isFed() || (familyOf(*own) == Family::Unit && wanted.standardizes()))
        return;
    const Step& step = trace.steps[*number];
    finding.step = number;
    rescaleTo(wanted, trace.steps[step.before.value()], step, finding);
    finding.fix.text = finding.place == FixPlace::Delete
                           ? "Before this step, the values were already what the model takes."
                           : fmt::format("Scale the image as the model expects, with {}.", constantsPhrase(wanted));
}

} // namespace ti
