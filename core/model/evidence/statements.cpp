#include "core/model/evidence/statements.hpp"

namespace ti {
namespace {

/// Composes two scalings: 0..255 levels go through `first`, and then through the model's built-in scaling `then`.
Scaling composed(const Scaling& first, const Scaling& then) {
    Scaling both;
    for (Index c = 0; c < 3; ++c) {
        both.mean[c] = first.level(c, then.meanOf(c));
        both.deviation[c] = first.deviationOf(c) * then.deviationOf(c);
    }
    return both;
}

/// If the built-in scaling turns 0..255 or 0..1 into a common training range, the model expects 0..255 or 0..1.
std::optional<Statement> statementOf(const BuiltInScaling& builtIn) {
    for (const Family taken : {Family::Pixels, Family::Unit}) {
        const Scaling inner = composed(commonestOf(taken).scaling, builtIn.scaling);
        if (familyOf(inner) == taken || familyOf(inner) == Family::Other)
            continue;
        const bool showsConstants = familyOf(inner) == Family::Standardized && !builtIn.isGuess();
        const Recipe* known = recipeNear(inner);
        return Statement{
            fmt::format("{} turns {} into {} itself{}, so do not normalize.", builtIn.source, phraseOf(taken),
                        phraseOf(familyOf(inner)), showsConstants ? " (" + inner.description() + ")" : ""),
            commonestOf(taken), known != nullptr && !builtIn.movesChannels ? known->order : ChannelOrder::Unknown};
    }
    return std::nullopt;
}

WantedValues statedValues(const Recipe& recipe) {
    return {.family = familyOf(recipe.scaling), .recipe = recipe, .confidence = 1, .stated = true};
}

void applyIntegerInput(Model& model, DType dtype, const std::optional<BuiltInScaling>& builtIn) {
    const bool isSigned = dtype == DType::Int8;
    model.values = statedValues(recipeNamed(isSigned ? "signed" : "pixels"));
    // With a zero point of 0, pixels from 0 to 1 would use only the upper half of the integers.
    const bool mayUseHalf = isSigned && builtIn && builtIn->scaling.mean == Triple{};
    if (mayUseHalf)
        model.values.confidence = 0.5;
    // Wider integers could hold more than 8 bits per sample, unless the graph's own scaling shows otherwise.
    const bool mayBeDeeper = sizeOf(dtype) > 1 && !(builtIn && statementOf(*builtIn));
    if (mayBeDeeper)
        model.values.confidence = kLikelyOfModel;
    model.evidence.push_back(fmt::format("Its input is {}, so it {}takes {}{}.", nameOf(dtype),
                                         mayBeDeeper ? "likely " : "", isSigned ? "pixels minus 128" : "plain pixels",
                                         mayUseHalf ? ", or else half of each pixel" : ""));
}

} // namespace

ChannelOrder applyStatements(Model& model, const ModelClues& clues) {
    const std::optional<Statement> builtIn = clues.builtIn ? statementOf(*clues.builtIn) : std::nullopt;
    const Recipe* taken = builtIn && builtIn->recipe ? &*builtIn->recipe : nullptr;
    if (model.input && !isFloat(model.input->dtype) && !model.input->quantization)
        applyIntegerInput(model, model.input->dtype, clues.builtIn);
    else if (taken != nullptr)
        model.values = statedValues(*taken);
    if (builtIn && taken != nullptr && taken->name == model.values.recipe.name) {
        model.values.normalizes = true;
        model.evidence.push_back(builtIn->sentence);
    }
    for (const Statement& statement : clues.statements) {
        const bool givesRecipe = statement.recipe && !model.values.stated;
        const bool givesOrder = statement.order != ChannelOrder::Unknown && !model.order.stated;
        if (givesRecipe)
            model.values = statedValues(*statement.recipe);
        if (givesOrder)
            model.order = {statement.order, 1, true};
        if (givesRecipe || givesOrder)
            model.evidence.push_back(statement.sentence);
    }
    return builtIn ? builtIn->order : model.values.recipe.order;
}

} // namespace ti
