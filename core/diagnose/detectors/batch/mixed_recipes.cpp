#include "core/diagnose/detector.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/round_levels.hpp"

namespace ti {
namespace {

bool isListedAndHealthy(const RecipeFit& fit) {
    return fit.hypothesis.isHealthy() && !fit.recipe().isCustom();
}

void detectMixedRecipes(TensorCase& whole) {
    const std::optional<RecipeFit>& usual = whole.batch.recipe;
    if (!usual || !isListedAndHealthy(*usual))
        return;
    for (const RecipeUse& use : whole.batch.uses) {
        if (!isListedAndHealthy(use.fit) || use.fit.recipe().name == usual->recipe().name)
            continue;
        const int axis = whole.inspection.axes().channelFromEnd();
        Pipeline rescaling{op::Denormalize{use.fit.stored(), axis}};
        if (use.fit.exact)
            rescaling.add(op::RoundLevels{});
        rescaling.add(op::Normalize{usual->stored(), axis});
        whole.report(
            {.id = FindingId::MixedRecipes,
             .title = "the items were not all scaled alike",
             .predicate = Predicate{"is scaled unlike the rest", "are scaled unlike the rest"},
             .evidence = {"the values follow {recipe}, and most others follow {usual}.",
                          {Fact::recipe("recipe", use.fit.recipe()), Fact::recipe("usual", usual->recipe())}},
             .fix = {"Send every item through the same transform; look for a branch that skips a step for some.",
                     rescaling},
             .undone = true,
             .items = use.items});
    }
}

} // namespace

const Detectors detectors::kMixedRecipes{.tensor =
                                             TensorDetector{TensorScope::Values, kScaledValues, detectMixedRecipes}};

} // namespace ti
