#include "core/base/text.hpp"
#include "core/diagnose/detectors.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

struct Wording {
    std::string_view id;
    std::string_view title;
    std::string_view fix;
};

Wording wordingOf(const Hypothesis& hypothesis) {
    switch (hypothesis.fault) {
    case ValueFault::ScaledBefore:
        if (hypothesis.recipe.scaling.mean[0] != 0)
            return {"scaled-twice", "the pixels were divided by 255 once too often before standardizing",
                    "Remove the extra division by 255 before standardizing, or use 0..1 constants on 0..1 pixels."};
        return {"scaled-twice", "the pixels were divided by 255 twice",
                "Remove one of the two divisions by 255; ToTensor and most image processors already divide."};
    case ValueFault::ScaledAfter:
        return {"scaled-twice", "the values were divided by 255 again after standardizing",
                "Remove the division by 255 that follows standardizing."};
    case ValueFault::NotScaled:
        return {"not-scaled", "0..1 constants were applied to 0..255 pixels",
                "Divide the pixels by 255 before standardizing; ToTensor does not scale a float array."};
    case ValueFault::StandardizedTwice:
        return {"standardized-twice", "mean and std were applied twice",
                "Standardize once; the model or its processor may already do it."};
    default:
        return {"std-inverted", "the values were multiplied by std instead of divided",
                "Divide by std, or multiply by 1/std."};
    }
}

std::string stepText(double deviation) {
    return deviation > 1 ? "1/" + numberText(deviation) : numberText(1 / deviation);
}

} // namespace

Finding describeValueFault(const RecipeFit& fit, std::span<const Moments> moments, const Subject& subject) {
    const Wording wording = wordingOf(fit.hypothesis);
    const Scaling& meant = fit.recipe().scaling;
    const Moments values = pooled(moments);
    const std::string steps = fit.exact ? fmt::format("step by {} and ", stepText(fit.stored().deviation[0])) : "";
    const std::string rightSteps = fit.exact ? fmt::format("steps of {} within ", stepText(meant.deviation[0])) : "";
    const std::string evidence =
        fmt::format("values {}span {} to {}, where the {} recipe gives {}{} to {}.{}", steps, numberText(values.min, 4),
                    numberText(values.max, 4), fit.recipe().name, rightSteps, numberText(meant.value(0, 0), 3),
                    numberText(meant.value(2, kWhite), 3),
                    fit.certain ? "" : " Data that is not an 8-bit picture can look like this too.");

    Script script;
    const int axis = channelAxis(subject.layout);
    if (fit.stored().mean == meant.mean && meant.isUniform() && subject.dtype != DType::Float16) {
        script.add(step::Multiply{fit.stored().deviation[0] / meant.deviation[0]});
    } else {
        script.add(step::Comment{"Back to the 0..255 pixels, then the recipe as it was meant."})
            .add(step::Denormalize{fit.stored(), axis});
        if (fit.exact)
            script.add(step::RoundLevels{});
        script.add(step::Normalize{meant, axis});
    }
    return {std::string(wording.id),
            fit.certain ? Severity::Fault : Severity::Risk,
            (fit.certain ? "" : "possibly, ") + std::string(wording.title),
            evidence,
            {std::string(wording.fix), script},
            true};
}

} // namespace ti
