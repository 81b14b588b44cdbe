#include "core/diagnose/advice/usual_action.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/base/user_options.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/meaning/texture.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

bool needsStandardizing(const Inspection& inspection) {
    // Constants that differ by less than this many levels are the same recipe, rounded differently.
    constexpr double kSameRecipe = 0.01;
    const auto& fit = inspection.recipe();
    if (const auto& wanted = inspection.goal.recipe)
        return fit && fit->exact && fit->recipe().scaling.distanceTo(wanted->scaling) >= kSameRecipe;
    if (!fit) // Values far below 0 have had a mean subtracted, even if these images are darker than that mean.
        return inspection.statistics.all.min > -kOvershoot / kWhite * inspection.statistics.all.max;
    // Signed bytes are centred, but are still pixels.
    return fit->recipe().scaling.mean[0] <= 1 || fit->recipe().isSignedPixels();
}

/// Channels-first floats with a listed recipe were already prepared for some model, but we do not know which.
bool mayBeWhatItsModelWants(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    return !inspection.goal.target && !inspection.goal.recipe && fit && !fit->recipe().isCustom() &&
           isFloat(inspection.tensor.dtype()) && isChannelsFirst(inspection.layout()) && needsStandardizing(inspection);
}

Action conditionalOnModel(const Inspection& inspection) {
    const bool unscaled = inspection.recipe()->recipe().scaling.deviation[0] == 1;
    const std::string_view condition =
        unscaled
            ? "Most models want the pixels divided by 255; leave them as they are only if yours does not, as YOLOX."
            : "Leave it as it is if the model takes 0..1, as YOLO and torchvision's detectors do.";
    return Action::keeping(inspection.tensor,
                           fmt::format("{} If it was trained on standardized input, apply its mean and std "
                                       "(choose the target with {} to get the code).",
                                       condition, optionText(UserOption::Target, "training")));
}

Action forTraining(const Inspection& inspection) {
    if (mayBeWhatItsModelWants(inspection))
        return conditionalOnModel(inspection);
    Plan plan(inspection);
    const auto& wanted = inspection.goal.recipe;
    if (needsStandardizing(inspection))
        plan.restandardize(wanted.value_or(recipeNamed("imagenet")),
                           wanted ? fmt::format("apply {} in float32, as the contract asks", recipePhrase(*wanted))
                                  : "standardize in float32 with ImageNet's mean and std (or your dataset's)");
    plan.toDType(DType::Float32);
    plan.toOrder(MemoryOrder::Planar);
    plan.toBatch();
    if (auto action = plan.action(" for training"))
        return *action;
    return Action::keeping(
        inspection.tensor,
        "Nothing to change for training: it is a standardized float32 NCHW batch. Keep it so with a contract.");
}

Action forDisplay(const Inspection& inspection) {
    Plan plan(inspection);
    plan.toLevels();
    plan.toRgb();
    if (inspection.layout() != Layout::HW)
        plan.toOrder(MemoryOrder::Interleaved);
    plan.toDType(DType::UInt8);
    if (auto action = plan.action(" for display"))
        return *action;
    return Action::keeping(inspection.tensor, "Nothing to change: it can be displayed as it is.");
}

Action forInference(const Inspection& inspection) {
    std::vector<std::string> facts{shapeText(inspection.tensor.shape), std::string(nameOf(inspection.tensor.dtype()))};
    if (const auto& fit = inspection.recipe(); fit && fit->hypothesis.isHealthy())
        facts.push_back(fmt::format("{}{}", fit->exact ? "" : "likely ", recipePhrase(fit->recipe())));
    if (const OrderEstimate& order = inspection.meaning.order; order.value != ChannelOrder::Unknown)
        facts.push_back(fmt::format("{}{}", order.basis == Basis::Inferred ? "likely " : "", titleOf(order.value)));
    return Action::keeping(
        inspection.tensor,
        fmt::format("Match the exact invariants in the model card against this tensor's: {}.", joined(facts)));
}

/// Whether it is known which 0..255 pixels the values stand for. If not, they may be radiance, reflectance or heat, and
/// a conversion would harm them.
bool showsItsPixels(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    if ((fit && fit->exact) || inspection.meaning.values.white)
        return true;
    const bool isCentred = !needsStandardizing(inspection) && inspection.target.value == Target::Training;
    // Any small values fit a recipe as a dark image.
    const bool fillsRecipe = fit && fit->stored().level(0, inspection.statistics.all.max) > kWhite / 2;
    return (fillsRecipe || isCentred) && !inspection.isEmpty() &&
           !isGrey(inspection.view.item(0), inspection.statistics.item(0));
}

Action forOtherKinds(const Inspection& inspection) {
    if (inspection.meaning.is(Kind::Detections))
        return Action::keeping(
            inspection.tensor,
            "Check that your code decodes the same boxes, and then undoes the input's resize and padding.");
    const auto adviceFor = [](Kind kind) -> std::string_view {
        switch (kind) {
        case Kind::Video:
            return "Check the order of the axes, the number of frames and the recipe against what the model expects";
        case Kind::Volume:
            return "Check the order of the axes, the spacing and the window against what the model expects";
        case Kind::Map: return "Check the units, and how missing values are marked, against what the model expects";
        case Kind::Labels:
        case Kind::ClassIds: return "Check the ids against the model's classes and the id that its loss ignores";
        case Kind::Boxes: return "Check the box format against the one that the model expects";
        default: return "Check the shape, dtype and values against what the model expects";
        }
    };
    return Action::keeping(inspection.asStored().tensor, fmt::format("{}; a contract does this on every batch.",
                                                                     adviceFor(inspection.meaning.kind.value)));
}

} // namespace

Action usualAction(const Inspection& inspection) {
    // One map can be displayed like a grey photo, if that is asked for.
    const bool mapToShow = inspection.meaning.is(Kind::Map) && inspection.view.channels() == 1 &&
                           inspection.goal.target == Target::Display;
    // Images with boxes or masks are not meant for display, and a detection model scales uint8 input itself.
    const bool withTargets = inspection.annotations->hasOverlay() && !inspection.goal.target &&
                             !inspection.goal.recipe &&
                             (inspection.target.value == Target::Display || !isFloat(inspection.tensor.dtype()));
    if ((!inspection.meaning.is(Kind::Photo) && !mapToShow) || inspection.layout() == Layout::None || withTargets)
        return forOtherKinds(inspection);
    // A list is fed as it is, and the action for inference converts nothing.
    const bool isAsked = inspection.goal.target || inspection.goal.recipe;
    if (!isAsked && inspection.target.value != Target::Inference &&
        (!inspection.members.empty() || !showsItsPixels(inspection)))
        return forOtherKinds(inspection);
    switch (inspection.target.value) {
    case Target::Inference: return forInference(inspection);
    case Target::Training: return forTraining(inspection);
    default: return forDisplay(inspection);
    }
}

} // namespace ti
