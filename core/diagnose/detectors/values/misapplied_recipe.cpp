#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

#include "core/ops/storage/comment.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/multiply.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/rescale.hpp"
#include "core/ops/values/round_levels.hpp"

namespace ti {
namespace {

/// The range of values that a scaling gives from black to white, over all channels.
std::pair<double, double> rangeUnder(const Scaling& scaling) {
    return {std::min({scaling.value(0, 0), scaling.value(1, 0), scaling.value(2, 0)}),
            std::max({scaling.value(0, kWhite), scaling.value(1, kWhite), scaling.value(2, kWhite)})};
}

Evidence evidenceOf(const RecipeUse& use) {
    // A smaller excess, as a share of the right range, would not show in the rounded figures.
    constexpr double kVisibleExcess = 0.05;
    const RecipeFit& fit = use.fit;
    const Scaling& intended = fit.recipe().scaling;
    const auto [low, high] = rangeUnder(intended);
    Evidence evidence{"",
                      {Fact::number("min", use.values.min, 3), Fact::number("max", use.values.max, 3),
                       Fact::recipe("recipe", fit.recipe()), Fact::number("right_min", low, 2),
                       Fact::number("right_max", high, 2)}};
    if (fit.exact)
        evidence.add("", {Fact::number("step", 1 / fit.stored().deviation[0]),
                          Fact::number("right_step", 1 / intended.deviation[0])});
    const bool several = use.items.size() > 1;
    const double below = low - use.values.min;
    const double above = use.values.max - high;
    if (std::max(below, above) > kVisibleExcess * (high - low)) {
        evidence.add(several ? "values " : "its values ");
        evidence.add(below > above ? "reach {min}" : "reach {max}");
        evidence.add("; they should stay between {right_min} and {right_max}.");
    } else {
        evidence.add(several ? "the first such item's values " : "its values ");
        evidence.add("lie between {min} and {max}; black to white should span {right_min} to {right_max}.");
    }
    if (!fit.certain)
        evidence.add(" Data that is not an 8-bit image can look like this too.");
    return evidence;
}

Predicate predicateOf(std::string_view treatment, bool certain) {
    const std::string done(treatment);
    return certain ? Predicate{"was " + done, "were " + done}
                   : Predicate{"may have been " + done, "may have been " + done};
}

/// The affine map, for each channel, from the stored values to the intended ones.
Scaling affineMapFrom(const Scaling& stored, const Scaling& intended) {
    Scaling line;
    for (Index c = 0; c < 3; ++c) {
        line.deviation[c] = stored.deviation[c] / intended.deviation[c];
        line.mean[c] = intended.value(c, stored.mean[c]);
    }
    return line;
}

/// Whether the constants are a listed recipe's, in 0..1 or in 0..255 units.
bool areListed(const Scaling& constants) {
    return recipeNear(constants) != nullptr || recipeNear(constants.inUnitsOf(1 / kWhite)) != nullptr;
}

/// Undoes the faulty steps one by one, so that the code shows the constants that the user's own code has.
Pipeline backToPixels(const RecipeFit& fit, int axis) {
    const Scaling& intended = fit.recipe().scaling;
    if (fit.hypothesis.fault == ValueFault::ScaledBefore)
        return {op::Denormalize{intended, axis}, op::Multiply{kWhite}};
    const Scaling& symmetric = recipeNamed("symmetric").scaling;
    if (fit.stored().distanceTo(standardizedAgain(symmetric, intended)) < kSameConstants)
        return {op::Denormalize{intended.inUnitsOf(kWhite), axis}, op::Denormalize{symmetric, axis}};
    return {op::Denormalize{fit.stored(), axis}};
}

Pipeline reapplying(const RecipeFit& fit, const Form& form) {
    // Nearer than this, the channels' factors differ only by the rounding of a division.
    constexpr double kSameFactor = 1e-12;
    const Scaling& intended = fit.recipe().scaling;
    const Scaling line = affineMapFrom(fit.stored(), intended);
    // In a 16-bit float, a direct rescaling would also magnify the rounding error that the fault caused.
    const bool precise = !isFloat(form.dtype) || sizeOf(form.dtype) > 2;
    const auto [least, most] = std::ranges::minmax(line.deviation);
    const bool oneFactor = fit.stored().mean == intended.mean && most - least <= kSameFactor * most;
    if (oneFactor && precise && (intended.isUniform() || form.sizeOf(AxisRole::Channel) != 4))
        return {op::Multiply{line.deviation[0]}};
    const int axis = form.axes.channelFromEnd();
    // Three constants do not broadcast over four channels, so each colour gets its own affine map and the fourth is
    // left alone.
    if (form.sizeOf(AxisRole::Channel) == 4 && !(intended.isUniform() && fit.stored().isUniform())) {
        std::vector<Affine> lines(4);
        for (Index c = 0; c < 3; ++c)
            lines[c] = {line.deviation[c], line.mean[c]};
        return {op::Rescale{lines, axis}};
    }
    const ValueFault fault = fit.hypothesis.fault;
    if (precise && fault == ValueFault::StandardizedTwice && (areListed(line) || fit.recipe().isCustom()))
        return {op::Denormalize{line, axis}};
    if (precise && fault == ValueFault::ScalarMean) {
        const double unit = intended.deviation[0] > 1 ? kWhite : 1;
        return {op::Denormalize{fit.stored().inUnitsOf(unit), axis}, op::Normalize{intended.inUnitsOf(unit), axis}};
    }
    if (precise && fault == ValueFault::StdInverted) {
        Scaling byStd;
        std::ranges::transform(line.deviation, byStd.deviation.begin(),
                               [](double factor) { return 1 / std::sqrt(factor); });
        return {op::Comment{"Once to undo the multiplication, and once as it was meant."}, op::Normalize{byStd, axis},
                op::Normalize{byStd, axis}};
    }
    Pipeline pipeline{op::Comment{"Back to the 0..255 pixels, then the recipe as it was meant."}};
    pipeline.add(backToPixels(fit, axis));
    if (fit.exact)
        pipeline.add(op::RoundLevels{});
    return pipeline.add(op::Normalize{intended, axis});
}

Action fixOf(const RecipeFit& fit, const Form& form, std::string_view text) {
    Action fix{std::string(text), reapplying(fit, form)};
    if (fix.pipeline.ops().front().as<op::Multiply>() != nullptr) // It needs no mean or std.
        return fix;
    const bool isMeanKnown = fit.meanSlack == 0 && fit.hypothesis.fault != ValueFault::StandardizedTwice;
    if (fit.recipe().isCustom() && !isMeanKnown)
        return fix.approximate("the mean and std were measured, so put in your own");
    if (!fit.exact)
        return fix.approximate("these are the likeliest constants, so check them against your own");
    // A 16-bit float cannot hold a mean and an image that is 255 times fainter.
    const bool lostLevels =
        sizeOf(form.dtype) == 2 && fit.hypothesis.fault == ValueFault::ScaledBefore && fit.recipe().subtractsMean();
    return lostLevels ? fix.approximate("the 16-bit floats have lost most of the levels") : fix;
}

} // namespace

Finding describeMisapplication(const RecipeUse& use, const Form& form, const MisapplicationWording& wording) {
    const Predicate predicate = predicateOf(wording.treatment, use.fit.certain);
    return {.id = wording.id,
            .basis = use.fit.certain ? FindingBasis::Verified : FindingBasis::Inferred,
            .title = "this " + predicate.ofOne,
            .predicate = predicate,
            .evidence = evidenceOf(use),
            .fix = fixOf(use.fit, form, wording.fix),
            .undone = true,
            .items = use.items};
}

void reportMisapplications(const TensorCase& whole, ValueFault fault, const MisapplicationWording& wording) {
    for (const RecipeUse& use : whole.batch.misapplied)
        if (use.fit.hypothesis.fault == fault)
            whole.report(describeMisapplication(use, whole.inspection.form(), wording));
}

} // namespace ti
