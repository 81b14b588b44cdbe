#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

bool isListedAndHealthy(const RecipeFit& fit) {
    return fit.hypothesis.isHealthy() && !fit.recipe().isCustom();
}

void detectMixedRecipes(TensorCase& whole) {
    const std::optional<RecipeFit>& usual = whole.survey.recipe;
    if (!usual || !isListedAndHealthy(*usual))
        return;
    for (const RecipeUse& use : whole.survey.grids) {
        if (!isListedAndHealthy(use.fit) || use.fit.recipe().name == usual->recipe().name)
            continue;
        whole.report(
            {.id = FindingId::MixedRecipes,
             .title = "the items were not all scaled alike",
             .evidence = {"the values are on the {recipe} recipe's grid, and most others on {usual}'s.",
                          {Fact::word("recipe", use.fit.recipe().name), Fact::word("usual", usual->recipe().name)}},
             .fix = Action::advice("Send every item through the same transform.",
                                   "Look for a branch that skips a step for some pictures."),
             .items = use.items});
    }
}

} // namespace

const Detectors detectors::kMixedRecipes{.tensor =
                                             TensorDetector{TensorScope::Values, kScaledValues, detectMixedRecipes}};

} // namespace ti
