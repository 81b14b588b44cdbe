#include "core/render/answer_image.hpp"

#include "core/diagnose/inspect.hpp"

namespace ti {

std::optional<Rendition> renditionOf(const Answer& answer) {
    if (!answer.map)
        return std::nullopt;
    const Choices choices{.layout = Layout::CHW, .kind = answer.mapHoldsIds ? Kind::Labels : Kind::Photo};
    return renditionOf(inspect(InterpretedTensor::of(*answer.map, choices)), 0,
                       {.mode = answer.mapHoldsIds ? PreviewMode::Corrected : PreviewMode::Stretched,
                        .colourMap = ColourMap::Viridis});
}

} // namespace ti
