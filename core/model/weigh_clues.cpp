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

enum class Support : std::uint8_t { Confirmed, Open, Contradicted };

/// A config can be another model's, or describe what was done before the model was tuned.
Support checkStatedValues(Model& model, const TrainingInput& training) {
    Beliefs beliefs(training.channels);
    beliefs.weigh([&](const InputGuess& guess) { return training.likelihoodUnder(guess); });
    const WantedValues shown = beliefs.values();
    if (shown.family == model.values.family)
        return Support::Confirmed;
    // What is stated is right far more often than not, so it takes more to doubt it than to be sure of a family.
    constexpr double kRuledOut = 0.02;
    const double share = beliefs.shareOf([&](const InputGuess& guess) { return guess.family == model.values.family; });
    if (!shown.isKnown() || share > kRuledOut)
        return Support::Open;
    model.evidence.push_back(fmt::format("But its BatchNorm statistics speak for {}. Either what is stated is not for "
                                         "these weights, or they were last run in training mode on other input.",
                                         phraseOf(shown.family)));
    return Support::Contradicted;
}

void weighStatements(Model& model, const ModelClues& clues, const std::optional<TrainingInput>& training) {
    const Support support = model.values.stated && training ? checkStatedValues(model, *training) : Support::Open;
    if (support == Support::Contradicted)
        model.values.confidence = 0.5; // One of the two is wrong.
    if (!clues.statesOnlyDefaults)
        return;
    if (model.order.stated)
        model.order.confidence = kLikelyOfModel;
    if (model.values.stated && !model.values.normalizes && support == Support::Open) {
        model.values.confidence = kLikelyOfModel;
        model.evidence.emplace_back("That config is the architecture's default, and the weights do not confirm it.");
    }
}

std::optional<Steadiness> weighByRunning(Model& model, Beliefs& beliefs, const std::vector<ImageView>& ownPhotos,
                                         const Control& control) {
    if (!model.runner) {
        model.evidence.emplace_back("Bare weights cannot be run. An ONNX export of them can, which may show more.");
        return std::nullopt;
    }
    try {
        const auto steadiness = Steadiness::of(*model.runner, trialPhotos(ownPhotos), beliefs.order().value, control);
        if (steadiness && !steadiness->isAnyScale)
            beliefs.weigh([&](const InputGuess& guess) { return steadiness->likelihoodUnder(guess); });
        model.evidence.push_back(steadiness ? steadiness->sentence() : "When run, it answers every photo alike.");
        return steadiness;
    } catch (const InputError& error) {
        model.evidence.push_back(fmt::format("It could not be run, which might have shown more: {}.", error.what()));
        model.runFailed = true;
        return std::nullopt;
    }
}

/// A scale of no family is measured from the statistics alone, which may be those of another layer.
WantedValues unusualValuesOf(const std::optional<TrainingInput>& training, double confidence) {
    if (!training)
        return {};
    const Scaling scaling = training->measuredScaling();
    const bool isMeanOfPixels = std::abs(averageOf(scaling.mean) - kWhite / 2) <= kWhite / 2;
    // Figures that fit no family, and yet are of a family's size, say nothing.
    if (!isMeanOfPixels || familyOf(scaling) != Family::Other)
        return {};
    return {.family = Family::Other, .recipe = recipeWith(scaling), .confidence = std::min(confidence, kLikelyOfModel)};
}

void weighScaleOfWeights(Model& model, Beliefs& beliefs, const ModelClues& clues,
                         const std::optional<TrainingInput>& training) {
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
}

void weighAll(Model& model, const ModelClues& clues, const std::vector<ImageView>& ownPhotos, const Control& control) {
    const ChannelOrder orderOfConstants = takeStatements(model, clues);
    const std::optional<TrainingInput> training = clues.measured ? TrainingInput::of(*clues.measured) : std::nullopt;
    weighStatements(model, clues, training);
    const bool seeksOrder = !model.order.stated && model.channels != 1;
    if (model.values.stated && !seeksOrder)
        return;

    const Recipe stated = model.values.recipe;
    Beliefs beliefs = model.values.stated ? Beliefs(stated, orderOfConstants) : Beliefs(model.channels == 1 ? 1 : 3);
    if (model.order.stated)
        beliefs.weigh([&](const InputGuess& guess) { return guess.order == model.order.value ? 1 : 0; });
    bool isAnyScale = clues.standardizesEachImage;
    if (isAnyScale)
        addEvidence(model, "Its graph starts by standardizing each image with that image's own mean and std.");
    else
        weighScaleOfWeights(model, beliefs, clues, training);
    const bool isUntrained = clues.stem && looksUntrained(*clues.stem);
    if (clues.stem && seeksOrder)
        addEvidence(model, isUntrained ? "Its first filters look random, as before training, so they show no order."
                                       : weighEdgeColours(beliefs, *clues.stem));
    std::optional<Steadiness> steadiness;
    if (!model.values.stated && !isAnyScale && beliefs.values().confidence < kSureOfModel)
        steadiness = weighByRunning(model, beliefs, ownPhotos, control);
    isAnyScale = isAnyScale || (steadiness && steadiness->isAnyScale);

    // With nothing else to go by, the order would only be that which is commoner.
    const bool showsOrder = !isUntrained || training || orderOfConstants != ChannelOrder::Unknown;
    if (seeksOrder && showsOrder)
        model.order = beliefs.order();
    if (isAnyScale && !model.values.stated)
        model.values = {.isAnyScale = true};
    if (model.values.stated || isAnyScale)
        return;
    model.values = beliefs.values();
    // The gain alone only tells scaled input from unscaled, and the rest would be how common each family is.
    if (!training && !clues.range && !steadiness && model.values.isKnown())
        model.values = {};
    if (model.values.family == Family::Other)
        model.values = unusualValuesOf(training, model.values.confidence);
}

} // namespace

void weighClues(Model& model, const ModelClues& clues, const std::vector<ImageView>& ownPhotos,
                const Control& control) {
    weighAll(model, clues, ownPhotos, control);
    if (model.values.normalizes && clues.builtIn && clues.builtIn->isGuess()) {
        model.values.stated = false;
        model.values.confidence = std::min(model.values.confidence, clues.builtIn->confidence);
    }
}

} // namespace ti
