#pragma once

#include "core/render/rendition.hpp"
#include "core/trace/trace.hpp"

namespace ti {

/// A step's first item with its scaling undone and nothing else, so that BGR looks blue and a fault looks broken.
/// It needs the step's values.
[[nodiscard]] Rendition renditionOf(const Step& step);

} // namespace ti
