#pragma once

#include "core/io/source.hpp"
#include "core/model/clues.hpp"

namespace ti {

/// The normalization that the network with this first layer applies itself, judging by the checkpoint's entries.
[[nodiscard]] std::optional<BuiltInScaling> ownNormalizationIn(const Source& source, const Entry& firstLayer);

} // namespace ti
