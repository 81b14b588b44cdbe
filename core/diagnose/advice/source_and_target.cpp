#include "core/diagnose/advice/source_and_target.hpp"

#include "core/meaning/recipes/recipe_words.hpp"

#include <fmt/core.h>

namespace ti {

WithReason<std::string> likelySource(const Inspection& inspection) {
    const Tensor& tensor = inspection.tensor;
    const Layout layout = inspection.layout();
    if (isFloat(tensor.dtype()) && inspection.meaning.values.structureless)
        return {"random init", "neighbouring values are unrelated"};
    if (tensor.imageFile && tensor.imageFile->fromCamera)
        return {"camera", "the file's EXIF names a camera"};
    if (tensor.dtype() == DType::UInt16 && inspection.statistics.all.max > kWhite)
        return {"camera", "uint16 samples above 255"};
    if (isChannelsLast(layout) && inspection.meaning.order.value == ChannelOrder::Bgr)
        return {"OpenCV", inspection.meaning.order.basis == Basis::Inferred ? "channels last and likely BGR"
                                                                            : "channels last and BGR"};
    if (const auto& fit = inspection.recipe(); fit && fit->recipe().order == ChannelOrder::Bgr)
        return {"OpenCV", "constants for BGR: " + recipePhrase(fit->recipe())};
    if (isChannelsFirst(layout))
        return {"torchvision", "channels first"};
    return {"PIL", isChannelsLast(layout) ? "channels last, with no sign of BGR" : "nothing points to another source"};
}

WithReason<Target> likelyTarget(const Inspection& inspection) {
    const Layout layout = inspection.layout();
    if (inspection.goal.target)
        return {*inspection.goal.target, "chosen"};
    if (isBatched(layout) && inspection.view.items() == 1)
        return {Target::Inference, "a batch of one"};
    if (isBatched(layout))
        return {Target::Training, fmt::format("a batch of {}", inspection.view.items())};
    const bool standardized = inspection.meaning.values.range == Range::Standardized;
    if (isFloat(inspection.tensor.dtype()) && (isChannelsFirst(layout) || standardized))
        return {Target::Training,
                standardized ? "standardized floats with no batch axis" : "channels-first floats with no batch axis"};
    return {Target::Display, "no batch axis, and not prepared for a model"};
}

} // namespace ti
