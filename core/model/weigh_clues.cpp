#include "core/model/weigh_clues.hpp"

#include "core/base/error.hpp"
#include "core/model/evidence/filter_clues.hpp"
#include "core/model/evidence/quantized_input.hpp"
#include "core/model/evidence/statements.hpp"
#include "core/model/evidence/training_input.hpp"
#include "core/model/evidence/trials.hpp"
#include "core/model/run/photos.hpp"

#include <utility>

namespace ti {
namespace {

void addEvidence(Model& model, const std::optional<std::string>& sentence) {
    if (sentence)
        model.evidence.push_back(*sentence);
}

enum class Support : std::uint8_t { Confirmed, Open, Contradicted };

/// Checks the stated recipe against the BatchNorm statistics. A config can belong to another model, or describe the
/// preprocessing from before fine-tuning.
Support checkStatedValues(Model& model, const TrainingInput& training) {
    Beliefs beliefs(training.channels);
    beliefs.weigh([&](const InputGuess& guess) { return training.likelihoodUnder(guess); });
    const WantedValues shown = beliefs.values();
    if (shown.family == model.values.family)
        return Support::Confirmed;
    // A stated recipe is usually right, so contradicting it takes stronger evidence than inferring a family does.
    constexpr double kRuledOut = 0.02;
    const double share = beliefs.shareOf([&](const InputGuess& guess) { return guess.family == model.values.family; });
    if (!shown.isKnown() || share > kRuledOut)
        return Support::Open;
    model.evidence.push_back(fmt::format("But its BatchNorm statistics suggest {}. Either the stated recipe is not for "
                                         "these weights, or they were last run in training mode on other input.",
                                         phraseOf(shown.family)));
    return Support::Contradicted;
}

void weighStatements(Model& model, const ModelClues& clues, const std::optional<TrainingInput>& training) {
    const Support support = model.values.stated && training ? checkStatedValues(model, *training) : Support::Open;
    if (support == Support::Contradicted)
        model.values.confidence = 0.5; // Either the stated recipe or the statistics are wrong.
    if (!clues.statesOnlyDefaults)
        return;
    if (model.order.stated)
        model.order.confidence = kLikelyOfModel;
    if (model.values.stated && !model.values.normalizes && support == Support::Open) {
        model.values.confidence = kLikelyOfModel;
        model.evidence.emplace_back("That config is the architecture's default, and the weights do not confirm it.");
    }
}

std::optional<ScaleSensitivity> weighByRunning(Model& model, Beliefs& beliefs, const std::vector<ImageView>& ownPhotos,
                                               const Control& control) {
    if (!model.runner) {
        model.evidence.emplace_back("Bare weights cannot be run. An ONNX export of them can, which may show more.");
        return std::nullopt;
    }
    try {
        const Trials trials(*model.runner, trialPhotos(ownPhotos), beliefs.order().value);
        const std::optional<ScaleSensitivity> sensitivity = trials.sensitivity(control.stage(0, 0.6));
        if (sensitivity && !sensitivity->isAnyScale)
            beliefs.weigh([&](const InputGuess& guess) { return sensitivity->likelihoodUnder(guess); });
        model.evidence.push_back(sensitivity ? sensitivity->sentence()
                                             : "When run, it responds the same to every photo.");
        const bool isSettled = (sensitivity && sensitivity->isAnyScale) || beliefs.values().confidence >= kSureOfModel;
        if (const std::optional<AnswerStrength> answers =
                isSettled ? std::nullopt : trials.answers(control.stage(0.6, 1))) {
            beliefs.weigh([&](const InputGuess& guess) { return answers->likelihoodUnder(guess); });
            std::ranges::copy(answers->sentences(), std::back_inserter(model.evidence));
        }
        return sensitivity;
    } catch (const InputError& error) {
        model.evidence.push_back(fmt::format("It could not be run, which might have shown more: {}.", error.what()));
        model.runFailed = true;
        return std::nullopt;
    }
}

/// The measured scaling of a model that fits no known family. It rests on the BatchNorm statistics alone, which may
/// belong to another layer, so the confidence is capped.
WantedValues unusualValuesOf(const std::optional<TrainingInput>& training, double confidence) {
    if (!training)
        return {};
    const Scaling scaling = training->measuredScaling();
    const bool isMeanOfPixels = std::abs(averageOf(scaling.mean) - kWhite / 2) <= kWhite / 2;
    // If the statistics fit no family and yet give a known family's scale, they are inconclusive.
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
        addEvidence(model, clues.stem && clues.gainIsEvidence ? weighGain(beliefs, *clues.stem) : std::nullopt);
        if (!model.runner)
            addEvidence(model, "No BatchNorm has kept statistics that fit its first layer.");
    }
}

void weighAll(Model& model, const ModelClues& clues, const ModelOptions& options, const Control& control) {
    const ChannelOrder orderOfConstants = applyStatements(model, clues);
    const std::optional<TrainingInput> training =
        clues.stemWithStatistics ? TrainingInput::of(*clues.stemWithStatistics) : std::nullopt;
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
    std::optional<ScaleSensitivity> sensitivity;
    // A quantized input cannot hold the values of other families.
    const bool isQuantized = model.input && model.input->quantization;
    const bool isOpen = !model.values.stated && !isAnyScale && beliefs.values().confidence < kSureOfModel;
    if (isOpen && !isQuantized && options.mayRun)
        sensitivity = weighByRunning(model, beliefs, options.photos, control);
    isAnyScale = isAnyScale || (sensitivity && sensitivity->isAnyScale);

    // Without any evidence, the result would only be the prior, which is the more common order.
    const bool showsOrder = !isUntrained || training || orderOfConstants != ChannelOrder::Unknown;
    if (seeksOrder && showsOrder)
        model.order = beliefs.order();
    if (isAnyScale && !model.values.stated)
        model.values = {.isAnyScale = true};
    if (model.values.stated || isAnyScale)
        return;
    model.values = beliefs.values();
    // The first layer's gain only separates scaled from unscaled input, so the family would come from the prior.
    if (!training && !clues.range && !sensitivity && model.values.isKnown())
        model.values = {};
    if (model.values.family == Family::Other)
        model.values = unusualValuesOf(training, model.values.confidence);
}

} // namespace

void weighClues(Model& model, const ModelClues& clues, const ModelOptions& options, const Control& control) {
    weighAll(model, clues, options, control);
    if (model.values.normalizes && clues.builtIn && clues.builtIn->isGuess()) {
        model.values.stated = false;
        model.values.confidence = std::min(model.values.confidence, clues.builtIn->confidence);
    }
    if (model.input && model.input->quantization)
        model.realValues = std::exchange(model.values, integersFor(model.values, *model.input));
}

} // namespace ti
