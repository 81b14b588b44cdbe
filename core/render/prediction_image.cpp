#include "core/render/prediction_image.hpp"

#include "core/diagnose/inspect.hpp"

namespace ti {

std::optional<Rendition> renditionOf(const Prediction& prediction) {
    if (!prediction.map)
        return std::nullopt;
    const Choices choices{.layout = Layout::CHW, .kind = prediction.mapHoldsIds ? Kind::Labels : Kind::Photo};
    return renditionOf(inspect(InterpretedTensor::of(*prediction.map, choices)), 0,
                       {.mode = prediction.mapHoldsIds ? PreviewMode::Corrected : PreviewMode::Stretched,
                        .colourMap = ColourMap::Viridis});
}

} // namespace ti
