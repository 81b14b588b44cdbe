#pragma once

#include "core/model/run/answer.hpp"
#include "core/render/rendition.hpp"

namespace ti {

/// The map that a model gave: classes in their colours, and values from the lowest to the highest.
[[nodiscard]] std::optional<Rendition> renditionOf(const Answer& answer);

} // namespace ti
