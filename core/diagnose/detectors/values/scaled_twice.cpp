#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kBeforeMean{
    FindingId::ScaledTwice, "divided by 255 once too often, then standardized",
    "Remove the extra division by 255 before standardizing, or use 0..1 constants on 0..1 pixels."};
constexpr MisapplicationWording kWithoutMean{
    FindingId::ScaledTwice, "divided by 255 twice",
    "Remove one of the two divisions by 255; ToTensor and most image processors already divide."};
constexpr MisapplicationWording kAfterMean{FindingId::ScaledTwice, "divided by 255 again after standardizing",
                                           "Remove the division by 255 that follows standardizing."};

void detectScaledTwice(TensorCase& whole) {
    const Form form = whole.inspection.form();
    for (const RecipeUse& use : whole.batch.misapplied) {
        const ValueFault fault = use.fit.hypothesis.fault;
        if (fault == ValueFault::ScaledBefore)
            whole.report(
                describeMisapplication(use, form, use.fit.recipe().subtractsMean() ? kBeforeMean : kWithoutMean));
        else if (fault == ValueFault::ScaledAfter)
            whole.report(describeMisapplication(use, form, kAfterMean));
    }
}

} // namespace

const Detectors detectors::kScaledTwice{.tensor =
                                            TensorDetector{TensorScope::Values, kScaledValues, detectScaledTwice}};

} // namespace ti
