#include "core/model/weigh_clues.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/model/evidence/filter_clues.hpp"
#include "core/model/evidence/statements.hpp"
#include "core/model/evidence/steadiness.hpp"
#include "core/model/evidence/training_input.hpp"
#include "core/model/run/photos.hpp"

namespace ti {
namespace {

void addEvidence(Model& model, const std::optional<std::string>& sentence) {
    if (sentence)
        model.evidence.push_back(*sentence);
}

/// A config can be another model's, or describe what was done before the model was tuned.
void checkStatedValues(Model& model, const TrainingInput& training) {
    Beliefs beliefs(training.channels);
    beliefs.weigh([&](const InputGuess& guess) { return training.likelihoodUnder(guess); });
    // What is stated is right far more often than not, so it takes more to doubt it than to be sure of a family.
    constexpr double kRuledOut = 0.02;
    const WantedValues shown = beliefs.values();
    if (!shown.isKnown() ||
        beliefs.shareOf([&](const InputGuess& guess) { return guess.family == model.values.family; }) > kRuledOut)
        return;
    model.values.confidence = 0.5; // One of the two is wrong.
    model.evidence.push_back(
        fmt::format("But its BatchNorm statistics speak for {}. Check that what is stated belongs to these weights.",
                    phraseOf(shown.family)));
}

/// Returns whether it has shown anything.
bool weighByRunning(Model& model, Beliefs& beliefs, const std::vector<ImageView>& ownPhotos, const Control& control) {
    if (!model.runner) {
        model.evidence.emplace_back("Bare weights cannot be run. An ONNX export of them can, which may show more.");
        return false;
    }
    try {
        const auto steadiness = Steadiness::of(*model.runner, trialPhotos(ownPhotos), beliefs.order().value, control);
        if (steadiness)
            beliefs.weigh([&](const InputGuess& guess) { return steadiness->likelihoodUnder(guess); });
        model.evidence.push_back(steadiness ? steadiness->sentence() : "When run, it answers every photo alike.");
        return steadiness.has_value();
    } catch (const InputError& error) {
        model.evidence.push_back(fmt::format("It could not be run, which might have shown more: {}.", error.what()));
        model.runFailed = true;
        return false;
    }
}

void weighAll(Model& model, const ModelClues& clues, const std::vector<ImageView>& ownPhotos, const Control& control) {
    const ChannelOrder orderOfConstants = takeStatements(model, clues);
    const std::optional<TrainingInput> training = clues.measured ? TrainingInput::of(*clues.measured) : std::nullopt;
    const bool hasColours = model.channels != 1;
    if (model.values.stated && training)
        checkStatedValues(model, *training);
    if (model.values.stated && (model.order.stated || !hasColours))
        return;

    const Recipe stated = model.values.recipe;
    Beliefs beliefs = model.values.stated ? Beliefs(stated, orderOfConstants) : Beliefs(hasColours ? 3 : 1);
    if (model.order.stated)
        beliefs.weigh([&](const InputGuess& guess) { return guess.order == model.order.value ? 1 : 0; });
    if (clues.range && !model.values.stated) {
        beliefs.weigh([&](const InputGuess& guess) { return clues.range->likelihoodUnder(guess); });
        addEvidence(model, clues.range->sentence());
    }
    if (training) {
        beliefs.weigh([&](const InputGuess& guess) { return training->likelihoodUnder(guess); });
        addEvidence(model, training->sentence());
    } else if (!model.values.stated && !clues.range) {
        addEvidence(model, clues.stem && clues.showsGain ? weighGain(beliefs, *clues.stem) : std::nullopt);
        if (!model.runner)
            addEvidence(model, "No BatchNorm has kept statistics that fit its first layer.");
    }
    if (clues.stem && !model.order.stated)
        addEvidence(model, weighEdgeColours(beliefs, *clues.stem));
    const bool hasRun = !model.values.stated && beliefs.values().confidence < kSureOfModel &&
                        weighByRunning(model, beliefs, ownPhotos, control);

    if (!model.order.stated && hasColours)
        model.order = beliefs.order();
    if (model.values.stated)
        return;
    model.values = beliefs.values();
    // The gain alone only tells scaled input from unscaled, and the rest would be how common each family is.
    if (!training && !clues.range && !hasRun && model.values.isKnown())
        model.values = {};
    if (model.values.family == Family::Other && training)
        model.values.recipe = recipeWith(training->measuredScaling());
    // Figures that fit no family, and yet are of a family's size, say nothing.
    if (model.values.family == Family::Other && (!training || familyOf(model.values.recipe.scaling) != Family::Other))
        model.values = {};
}

} // namespace

void weighClues(Model& model, const ModelClues& clues, const std::vector<ImageView>& ownPhotos,
                const Control& control) {
    weighAll(model, clues, ownPhotos, control);
    if (model.values.normalizes && clues.builtIn && clues.builtIn->isGuess) {
        model.values.stated = false;
        model.values.confidence = std::min(model.values.confidence, kSureOfModel);
    }
}

} // namespace ti
