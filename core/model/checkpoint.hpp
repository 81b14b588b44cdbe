#pragma once

#include "core/io/source.hpp"
#include "core/model/clues.hpp"

namespace ti {

/// Whether its entries are the layers of a network for images. This reads none of them.
[[nodiscard]] bool holdsImageNetwork(const Source& source);

/// The same, and it holds no images beside them, as a dump from debugging would.
[[nodiscard]] bool isCheckpoint(const Source& source);

/// Reads the first layer, and a few BatchNorms that may belong to it. `builtIn` is what the model is known to do first.
[[nodiscard]] ModelClues cluesInCheckpoint(const Source& source, const std::optional<BuiltInScaling>& builtIn,
                                           const Control& control);

} // namespace ti
