#include "core/model/fit/predictions.hpp"

#include "core/base/error.hpp"
#include "core/model/fit/model_check.hpp"
#include "core/model/fit/preparation.hpp"
#include "core/model/run/photos.hpp"

namespace ti {
namespace {

/// The item with its faults undone and `how` applied. Nothing if its pixels cannot be recovered.
std::optional<ImageView> preparedValues(const Inspection& given, Index item, const Model& model,
                                        const Preparation& how) {
    const Inspection& inspection = given.repaired ? *given.repaired : given;
    const Restoration& restoration = inspection.restorations.of(item);
    if (!restoration.values || (!how.recipe && inspection.tensor.imageFile))
        return std::nullopt;
    if (!how.recipe && !how.swaps && !restoration.undoesFault())
        return inspection.view.item(item);
    const ImageView repaired = restoration.repaired(inspection.view.item(item));
    const Index channels = std::min(repaired.channels(), std::max<Index>(model.channels.value_or(3), 3));
    const ImageView levels = mappedValues(withChannels(repaired, 0, channels),
                                          [&](Index c, double value) { return restoration.level(c, value); });
    const ChannelOrder order = how.swaps ? ChannelOrder::Bgr : ChannelOrder::Rgb;
    return how.recipe ? scaledBy(how.recipe->scaling, inOrder(order, levels))
                      : inOrder(order, scaledBy(restoration.values->recipe.scaling, levels));
}

std::optional<ImageView> fittedValues(const Inspection& inspection, Index item, const Model& model) {
    return preparedValues(inspection, item, model, Preparation::ofFix(inspection, model));
}

std::optional<ImageView> valuesAsFed(const Inspection& inspection, Index item, const Model& model) {
    return inspection.tensor.imageFile ? fittedValues(inspection, item, model) : inspection.view.item(item);
}

Predictions aboutItemOf(const Inspection& inspection, Index item) {
    return {.item = inspection.view.items() > 1 ? std::optional(item) : std::nullopt,
            .wasReshaped = inspection.breaks(Check::Sizes),
            .classNames = inspection.choices.classNames};
}

Predictions predictBoth(const std::optional<ImageView>& first, const std::optional<ImageView>& second,
                        Predictions predictions, const Model& model, const Control& control) {
    if (!predictions.classNames)
        predictions.classNames = model.classNames;
    try {
        if (first)
            predictions.first = predictImage(*first, model, predictions.classNames != nullptr, control);
        control.checkpoint(1, 2);
        const bool isSame = first && second && first->origin == second->origin && first->sameItemSize(*second);
        predictions.hasTwoInputs = first && second && !isSame;
        if (second)
            predictions.second =
                isSame ? predictions.first : predictImage(*second, model, predictions.classNames != nullptr, control);
    } catch (const InputError& error) {
        predictions.problem = error.what();
    }
    return predictions;
}

} // namespace

std::optional<PredictionChange> Predictions::change() const {
    return first && second ? std::optional(PredictionChange::between(*first, *second)) : std::nullopt;
}

std::string Predictions::classTitle(Index id) const {
    const bool areClasses = (first && first->isClassifier) || (second && second->isClassifier);
    return classNames && classNames->contains(id) ? classNames->at(id)
                                                  : fmt::format("{} {}", areClasses ? "class" : "output", id);
}

Predictions predictFix(const Inspection& inspection, Index item, const Model& model, const Control& control) {
    if (!model.runner || !couldBeInput(inspection))
        return {};
    return predictBoth(inspection.tensor.imageFile ? std::nullopt : std::optional(inspection.view.item(item)),
                       fittedValues(inspection, item, model), aboutItemOf(inspection, item), model, control);
}

Predictions predictUnder(ChannelOrder stored, const Inspection& inspection, Index item, const Model& model,
                         const Control& control) {
    const bool swaps = (stored == ChannelOrder::Bgr) != (model.order.value == ChannelOrder::Bgr);
    const Preparation how =
        Preparation::of(inspection, inspection.tensor.imageFile || inspection.doubtsScaling(), swaps);
    const std::optional<ImageView> values = preparedValues(inspection, item, model, how);
    return values ? predictFor(*values, inspection, model, control) : Predictions{};
}

Predictions predictUnder(const Recipe& recipe, const Inspection& inspection, Index item, const Model& model,
                         const Control& control) {
    const auto values = preparedValues(inspection, item, model, {recipe, Preparation::ofFix(inspection, model).swaps});
    return values ? predictFor(*values, inspection, model, control) : Predictions{};
}

Predictions predictFor(const ImageView& values, const Inspection& inspection, const Model& model,
                       const Control& control) {
    if (!model.runner || values.channels() > kMostColourChannels)
        return {};
    return predictBoth(values, std::nullopt, {.classNames = inspection.choices.classNames}, model, control);
}

Predictions predictPair(const Inspection& a, const Inspection& b, Index item, const Model& model,
                        const Control& control) {
    if (!model.runner || !couldBeInput(a) || !couldBeInput(b))
        return {};
    Predictions about = aboutItemOf(b, item);
    about.wasReshaped = about.wasReshaped || a.breaks(Check::Sizes);
    return predictBoth(valuesAsFed(a, std::min(item, a.view.items() - 1), model), valuesAsFed(b, item, model), about,
                       model, control);
}

} // namespace ti
