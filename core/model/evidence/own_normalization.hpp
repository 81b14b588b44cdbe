#pragma once

#include "core/io/source.hpp"
#include "core/model/clues.hpp"

namespace ti {

/// What a checkpoint's entries suggest that the network with this first layer does to its input.
[[nodiscard]] std::optional<BuiltInScaling> ownNormalizationIn(const Source& source, const Entry& firstLayer);

} // namespace ti
