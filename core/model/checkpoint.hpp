#pragma once

#include "core/io/source.hpp"
#include "core/model/clues.hpp"

namespace ti {

/// Whether the source's entries are the layers of an image network. No entry is loaded.
[[nodiscard]] bool holdsImageNetwork(const Source& source);

/// Whether the source holds an image network and no images. A debugging dump may hold both.
[[nodiscard]] bool isCheckpoint(const Source& source);

/// Reads the first layer, and a few BatchNorms that may belong to it. `builtIn` is the normalization that the model is
/// already known to apply to its input.
[[nodiscard]] ModelClues cluesInCheckpoint(const Source& source, const std::optional<BuiltInScaling>& builtIn,
                                           const Control& control);

} // namespace ti
