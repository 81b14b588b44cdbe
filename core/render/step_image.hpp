#pragma once

#include "core/render/rendition.hpp"
#include "core/trace/trace.hpp"

namespace ti {

/// A step's first item with only its scaling undone, so that BGR looks blue and a fault looks broken. The step must
/// have its values recorded.
[[nodiscard]] Rendition renditionOf(const Step& step);

} // namespace ti
