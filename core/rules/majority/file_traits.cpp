#include "core/rules/majority/file_traits.hpp"

namespace ti {
namespace {

std::optional<Recipe> sureRecipe(const Inspection& inspection) {
    // Off the 8-bit grid, only the range distinguishes recipes. Below this confidence, CLIP is mistaken for ImageNet.
    constexpr double kSureRecipe = 0.9;
    const std::optional<RecipeFit>& fit = inspection.recipe();
    if (!fit || !inspection.meaning.is(Kind::Photo) || !fit->hypothesis.isHealthy())
        return std::nullopt;
    const bool sure = fit->confidence >= kSureRecipe || (fit->exact && fit->rival.empty());
    return sure ? std::optional(fit->recipe()) : std::nullopt;
}

bool isOneImage(const Inspection& inspection) {
    const bool hasChannelsOnly = inspection.layout() == Layout::CHW || inspection.layout() == Layout::HWC;
    return inspection.tensor.imageFile || (hasChannelsOnly && inspection.meaning.is(Kind::Photo));
}

/// How many scenes to keep from this file. Each holds a thumbnail, so only a few are kept, spread over the folder.
Index scenesToKeep(Index number, Index count) {
    constexpr Index kScenesOfFolder = 64;
    if (count <= kScenesOfFolder)
        return kScenesOfFolder / count;
    return number % ceilDiv(count, kScenesOfFolder) == 0 ? 1 : 0;
}

} // namespace

FileTraits FileTraits::of(const Inspection& inspection, Index number, Index count) {
    const std::optional<RecipeFit>& fit = inspection.recipe();
    const OrderEstimate& order = inspection.meaning.order;
    const bool declared = order.basis == Basis::Declared;
    const Index kept = std::min(order.images(), scenesToKeep(number, count));
    return {.form = inspection.form(),
            .mayBeBatch = !isOneImage(inspection),
            .recipe = sureRecipe(inspection),
            .recipeIsExact = fit && fit->exact,
            .recipeHasRival = fit && !fit->rival.empty(),
            .order = order.value,
            .orderIsDeclared = declared,
            .orderIsFirm =
                declared || order.firmlyContradicts(ChannelOrder::Rgb) || order.firmlyContradicts(ChannelOrder::Bgr),
            .scenes = {order.scenes.begin(), order.scenes.begin() + kept}};
}

} // namespace ti
