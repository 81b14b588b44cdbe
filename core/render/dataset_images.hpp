#pragma once

#include "core/dataset/audit.hpp"
#include "core/render/layers.hpp"

namespace ti {

/// Reads an item again, and gives its image with its boxes and mask. Nothing if it cannot be read or shown.
/// If an object is singled out, the others are grey and have no names.
[[nodiscard]] std::optional<Layers> labelledImageOf(const Dataset& dataset, Index item, Index singledOut,
                                                    const Control& control = {});

} // namespace ti
