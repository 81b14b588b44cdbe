#pragma once

#include "core/model/run/prediction.hpp"
#include "core/render/rendition.hpp"

namespace ti {

/// Renders a predicted map: class ids in their colours, and other values stretched from min to max.
[[nodiscard]] std::optional<Rendition> renditionOf(const Prediction& prediction);

} // namespace ti
