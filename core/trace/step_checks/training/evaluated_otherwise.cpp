#include "core/meaning/recipes/family.hpp"
#include "core/model/fit/model_words.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// A listed scaling that the step's earlier steps prove.
std::optional<Recipe> recipeFedBy(const Step& step) {
    if (!step.feedsImage() || !step.provenance.scaling || recipeWith(*step.provenance.scaling).isCustom())
        return std::nullopt;
    return recipeWith(*step.provenance.scaling);
}

/// A model is evaluated with another scaling than the one that it has just been trained with.
std::vector<Finding> findEvaluatedOtherwise(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const std::optional<Recipe> given = recipeFedBy(step);
        if (!given || trace.modelOf(step)->isBeingTrained || trace.modelOf(step)->identity.empty())
            continue;
        std::vector<Recipe> inTraining;
        for (const Step& other : std::span(trace.steps).first(step.number))
            if (const auto recipe = recipeFedBy(other); recipe && trace.modelOf(other)->isBeingTrained &&
                                                        trace.modelOf(other)->identity == trace.modelOf(step)->identity)
                inTraining.push_back(*recipe);
        const auto isGiven = [&](const Recipe& recipe) {
            return recipe.scaling.distanceTo(given->scaling) < kSameConstants;
        };
        if (inTraining.empty() || std::ranges::any_of(inTraining, isGiven))
            continue;
        findings.push_back({.id = FindingId::ModelScaling,
                            .basis = FindingBasis::Fact,
                            .title = "the model is evaluated with another scaling than it is trained with",
                            .evidence = {"in training it gets {trained}, and here {given}.",
                                         {Fact::recipe("trained", inTraining.front()), Fact::recipe("given", *given)}},
                            .fix = {"Scale the images for evaluation as those for training, with " +
                                    constantsPhrase(inTraining.front()) + "."},
                            .step = step.number});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kModelScaling{.run = findEvaluatedOtherwise};

} // namespace ti
