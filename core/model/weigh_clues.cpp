#include "core/model/weigh_clues.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/model/evidence/filter_clues.hpp"
#include "core/model/evidence/steadiness.hpp"
#include "core/model/evidence/training_input.hpp"
#include "core/model/run/photos.hpp"

namespace ti {
namespace {

/// What the first layer gets from 0..255 levels, if they go through `first` and then the model's own scaling.
Scaling chained(const Scaling& first, const Scaling& then) {
    Scaling both;
    for (Index c = 0; c < 3; ++c) {
        both.mean[c] = first.level(c, then.meanOf(c));
        both.deviation[c] = first.deviationOf(c) * then.deviationOf(c);
    }
    return both;
}

/// If the model turns 0..255 or 0..1 into what networks are trained on, that is what it takes.
std::optional<Statement> statementOf(const BuiltInScaling& builtIn) {
    for (const Family taken : {Family::Pixels, Family::Unit}) {
        const Scaling inner = chained(commonestOf(taken).scaling, builtIn.scaling);
        if (familyOf(inner) == taken || familyOf(inner) == Family::Other)
            continue;
        const Recipe* known = recipeNear(inner);
        return Statement{fmt::format("{} turns {} into {} itself{}, so do not normalize.", builtIn.source,
                                     phraseOf(taken), phraseOf(familyOf(inner)),
                                     familyOf(inner) == Family::Standardized ? " (" + inner.description() + ")" : ""),
                         commonestOf(taken), known != nullptr ? known->order : ChannelOrder::Unknown};
    }
    return std::nullopt;
}

void addEvidence(Model& model, const std::optional<std::string>& sentence) {
    if (sentence)
        model.evidence.push_back(*sentence);
}

/// Returns the order that a built-in scaling's constants are meant for.
ChannelOrder takeStatements(Model& model, const ModelClues& clues) {
    const auto state = [&](const Recipe& recipe) {
        model.values = {.family = familyOf(recipe.scaling), .recipe = recipe, .confidence = 1, .stated = true};
    };
    const std::optional<Statement> builtIn = clues.builtIn ? statementOf(*clues.builtIn) : std::nullopt;
    if (model.input && !isFloat(model.input->dtype)) {
        state(recipeNamed(model.input->dtype == DType::Int8 ? "signed" : "pixels"));
        model.evidence.push_back(fmt::format("Its input is {}, so it takes {}.", nameOf(model.input->dtype),
                                             model.values.recipe.isPixels() ? "plain pixels" : "pixels less 128"));
    } else if (builtIn) {
        state(builtIn->recipe.value());
    }
    model.values.normalizes = builtIn.has_value();
    if (builtIn && builtIn->recipe.value().name == model.values.recipe.name)
        model.evidence.push_back(builtIn->sentence);
    for (const Statement& statement : clues.statements) {
        const bool givesRecipe = statement.recipe && !model.values.stated;
        const bool givesOrder = statement.order != ChannelOrder::Unknown && !model.order.stated;
        if (givesRecipe)
            state(*statement.recipe);
        if (givesOrder)
            model.order = {statement.order, 1, true};
        if (givesRecipe || givesOrder)
            model.evidence.push_back(statement.sentence);
    }
    return builtIn ? builtIn->order : model.values.recipe.order;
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
        return false;
    }
}

} // namespace

void weighClues(Model& model, ModelClues clues, const std::vector<ImageView>& ownPhotos, const Control& control) {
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

} // namespace ti
