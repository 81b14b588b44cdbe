#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

#include "core/base/text.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/multiply.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/rescale.hpp"
#include "core/ops/values/round_levels.hpp"

namespace ti {
namespace {

Fact stepOf(std::string_view name, const Scaling& scaling) {
    const double deviation = scaling.deviation[0];
    return {name, 1 / deviation, deviation > 1 ? "1/" + numberText(deviation) : numberText(1 / deviation)};
}

Evidence evidenceOf(const RecipeUse& use) {
    const RecipeFit& fit = use.fit;
    const Scaling& meant = fit.recipe().scaling;
    Evidence evidence{"values "};
    if (fit.exact)
        evidence.add("step by {step} and ", {stepOf("step", fit.stored())});
    evidence.add("span {min} to {max}, where the {recipe} recipe gives ",
                 {Fact::number("min", use.values.min), Fact::number("max", use.values.max),
                  Fact::word("recipe", fit.recipe().name)});
    if (fit.exact)
        evidence.add("steps of {right_step} within ", {stepOf("right_step", meant)});
    evidence.add("{right_min} to {right_max}.", {Fact::number("right_min", meant.value(0, 0), 3),
                                                 Fact::number("right_max", meant.value(2, kWhite), 3)});
    if (!fit.certain)
        evidence.add(" Data that is not an 8-bit picture can look like this too.");
    return evidence;
}

Pipeline reapplying(const RecipeFit& fit, const Form& form) {
    const Scaling& meant = fit.recipe().scaling;
    // In float16, one factor would also magnify the rounding that the fault brought.
    if (fit.stored().mean == meant.mean && meant.isUniform() && form.dtype != DType::Float16)
        return {op::Multiply{fit.stored().deviation[0] / meant.deviation[0]}};
    const int axis = form.axes.channelFromEnd();
    // Three constants do not fit four channels, so each colour gets a line of its own and the fourth is left alone.
    if (form.sizeOf(AxisRole::Channel) == 4 && !(meant.isUniform() && fit.stored().isUniform())) {
        std::vector<Affine> lines(4);
        for (Index c = 0; c < 3; ++c)
            lines[c] = {fit.stored().deviationOf(c) / meant.deviationOf(c), meant.value(c, fit.stored().meanOf(c))};
        return {op::Rescale{lines, axis}};
    }
    Pipeline pipeline{op::Comment{"Back to the 0..255 pixels, then the recipe as it was meant."},
                      op::Denormalize{fit.stored(), axis}};
    if (fit.exact)
        pipeline.add(op::RoundLevels{});
    return pipeline.add(op::Normalize{meant, axis});
}

} // namespace

Finding describeMisapplication(const RecipeUse& use, const Form& form, const MisapplicationWording& wording) {
    return {.id = wording.id,
            .severity = use.fit.certain ? Severity::Fault : Severity::Risk,
            .title = (use.fit.certain ? "" : "possibly, ") + std::string(wording.title),
            .evidence = evidenceOf(use),
            .fix = {std::string(wording.fix), reapplying(use.fit, form)},
            .undone = true,
            .items = use.items};
}

void reportMisapplications(const TensorCase& whole, ValueFault fault, const MisapplicationWording& wording) {
    for (const RecipeUse& use : whole.survey.misapplied)
        if (use.fit.hypothesis.fault == fault)
            whole.report(describeMisapplication(use, whole.inspection.form(), wording));
}

} // namespace ti
