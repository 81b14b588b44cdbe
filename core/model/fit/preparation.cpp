#include "core/model/fit/preparation.hpp"

#include "core/base/english.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/model/fit/model_words.hpp"
#include "core/ops/storage/comment.hpp"

namespace ti {
namespace {

/// The dtype and the layout that the model or its config asks for, if any.
std::pair<std::optional<DType>, Layout> formWantedBy(const Model& model) {
    if (model.input)
        return {model.input->dtype, model.input->layout};
    const Rule* dtype = model.config ? model.config->find(RuleKey::DType) : nullptr;
    return {dtype != nullptr ? std::optional(parseDType(dtype->text())) : std::nullopt,
            model.config ? Layout::NCHW : Layout::None};
}

/// Off the grid, a division by 256 cannot be distinguished from a division by 255.
bool isFromZeroToOne(const RecipeFit& fit) {
    return fit.exact ? fit.stored() == commonestOf(Family::Unit).scaling : familyOf(fit.stored()) == Family::Unit;
}

/// Gives advice and no code, since resizing is better done on the image, before any other step.
std::optional<std::string> sizeAdviceFor(const Inspection& inspection, const Model& model) {
    const ImageView& view = inspection.view;
    const auto wanted = [&](AxisRole role, Index own) {
        const Index size = model.input ? model.input->sizeOf(role) : InputForm::kAnySize;
        return size == InputForm::kAnySize ? own : size;
    };
    std::vector<std::string> steps;
    if (const Index channels = model.channels.value_or(view.channels()); channels != view.channels())
        steps.push_back(channels == 1 ? "read the image as grey"
                                      : "read the image with " + counted(channels, "channel"));
    const Rect frame{0, 0, wanted(AxisRole::Width, view.width()), wanted(AxisRole::Height, view.height())};
    if (frame != view.bounds())
        steps.push_back(fmt::format("bring it to {} wide and {} high", frame.width, frame.height));
    if (const Index items = wanted(AxisRole::Batch, view.items()); items != view.items())
        steps.push_back(fmt::format("feed {} at a time", counted(items, "image")));
    return steps.empty() ? std::nullopt : std::optional(capitalized(listed(steps)) + ".");
}

void addValueSteps(Plan& plan, const Inspection& inspection, const Model& model, const Preparation& how) {
    const auto& fit = inspection.recipe();
    // Values in 0..1 are normalized directly, as people write it, without going back to 0..255 first.
    const bool onlyNormalizes = how.recipe && how.recipe->standardizes() && fit && isFromZeroToOne(*fit);
    if (how.recipe && !onlyNormalizes)
        plan.toLevels();
    if (how.swaps)
        plan.swapChannels(fmt::format("swap the channels to {}", titleOf(model.order.value)));
    if (onlyNormalizes)
        plan.toRecipe({how.recipe->name, how.recipe->scaling.inUnitsOf(kWhite)},
                      "normalize with " + constantsPhrase(*how.recipe));
    else if (how.recipe && !how.recipe->isPixels())
        plan.toRecipe(*how.recipe, "apply " + constantsPhrase(*how.recipe));
}

} // namespace

bool needsSwapFor(const Model& model, const Inspection& inspection) {
    const ChannelOrder own = inspection.meaning.order.value;
    return inspection.meaning.hasColours && own != ChannelOrder::Unknown &&
           model.order.value != ChannelOrder::Unknown && own != model.order.value;
}

Preparation Preparation::of(const Inspection& inspection, bool rescales, bool swaps) {
    if (rescales)
        return {inspection.goal.recipe, swaps};
    const auto& fit = inspection.recipe();
    if (!swaps || !fit || fit->stored().isUniform())
        return {.swaps = swaps};
    // Constants that match the pixels' order are swapped with them, unless the model states the constants.
    const bool areStated = inspection.goal.recipe && !inspection.goal.anyOfFamily;
    const bool goWithPixels = !areStated && fit->recipe().order == inspection.meaning.order.value;
    return {goWithPixels ? std::nullopt : std::optional(fit->recipe()), swaps};
}

Preparation Preparation::ofFix(const Inspection& inspection, const Model& model) {
    if (inspection.tensor.imageFile)
        return of(inspection, true, needsSwapFor(model, inspection));
    if (inspection.faultInValues() != nullptr)
        return of(inspection, true, inspection.breaks(Check::Order));
    if (std::ranges::none_of(inspection.findings, &Finding::isMismatch))
        return of(inspection, inspection.doubtsScaling(), inspection.doubtsOrder());
    return of(inspection, inspection.breaks(Check::Recipe), inspection.breaks(Check::Order));
}

std::optional<Action> stepsToFit(const Inspection& inspection, const Model& model, const Preparation& how) {
    if (!inspection.meaning.is(Kind::Photo) || inspection.layout() == Layout::None)
        return std::nullopt;
    Plan plan(inspection);
    addValueSteps(plan, inspection, model, how);
    const auto [dtype, layout] = formWantedBy(model);
    if (dtype || inspection.tensor.imageFile)
        plan.toDType(dtype.value_or(DType::Float32));
    plan.toLayout(layout == Layout::None && inspection.tensor.imageFile ? Layout::NCHW : layout);
    std::optional<Action> action = plan.action("");
    if (const std::optional<std::string> advice = sizeAdviceFor(inspection, model)) {
        Pipeline pipeline{op::Comment{"First: " + *advice}};
        if (action)
            pipeline.add(action->pipeline);
        return Action{action ? *advice + " " + action->text : *advice, pipeline};
    }
    return action;
}

} // namespace ti
