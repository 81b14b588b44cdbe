#include "core/model/evidence/statements.hpp"

#include "core/base/text.hpp"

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

void takeIntegerInput(Model& model, DType dtype, const std::optional<BuiltInScaling>& builtIn) {
    const bool isSigned = dtype == DType::Int8;
    model.values = statedValues(recipeNamed(isSigned ? "signed" : "pixels"));
    // With a zero point of 0, pixels from 0 to 1 would use only the upper half of the integers.
    const bool mayUseHalf = isSigned && builtIn && builtIn->scaling.mean == Triple{};
    if (mayUseHalf)
        model.values.confidence = 0.5;
    // Wider integers could hold deeper samples too. The graph's own scaling settles it, if there is one.
    const bool mayBeDeeper = sizeOf(dtype) > 1 && !(builtIn && statementOf(*builtIn));
    if (mayBeDeeper)
        model.values.confidence = kLikelyOfModel;
    model.evidence.push_back(fmt::format("Its input is {}, so it {}takes {}{}.", nameOf(dtype),
                                         mayBeDeeper ? "likely " : "", isSigned ? "pixels less 128" : "plain pixels",
                                         mayUseHalf ? ", or else half of each pixel" : ""));
}

} // namespace

ChannelOrder takeStatements(Model& model, const ModelClues& clues) {
    const std::optional<Statement> builtIn = clues.builtIn ? statementOf(*clues.builtIn) : std::nullopt;
    const Recipe* taken = builtIn && builtIn->recipe ? &*builtIn->recipe : nullptr;
    if (model.input && !isFloat(model.input->dtype))
        takeIntegerInput(model, model.input->dtype, clues.builtIn);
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
