#include "core/render/step_image.hpp"

namespace ti {

Rendition renditionOf(const Step& step) {
    return renditionOf(*step.judged, 0, {.mode = PreviewMode::AsModelSees, .order = ChannelOrder::Rgb});
}

} // namespace ti
