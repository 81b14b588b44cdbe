#pragma once

#include "core/render/layers.hpp"
#include "core/trace/trace.hpp"

namespace ti {

/// A step's first item with its targets. Only its scaling is undone, so that a fault looks broken. BGR is shown in
/// its true colours, unless the order is at fault. Nothing if the step has nothing to show.
[[nodiscard]] std::optional<Layers> layersOf(const Trace& trace, const Step& step);

} // namespace ti
