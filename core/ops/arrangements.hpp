#pragma once

#include "core/ops/pipeline.hpp"

/// Pipelines that rearrange the pixels or channels of images, for a tensor of any layout.
namespace ti {

[[nodiscard]] Pipeline turning(const Axes& axes, Orientation orientation);

/// Channel `i` takes what was in channel `order[i]`.
[[nodiscard]] Op reorderingChannels(const Form& form, const Shape& order);
/// Swaps the first and third channel, and leaves alpha where it is.
[[nodiscard]] Op swappingChannels(const Form& form);

/// Denormalizes, runs `moves` and normalizes again, because values that move to another channel need its constants.
[[nodiscard]] Pipeline underRecipe(const Axes& axes, const Scaling& recipe, const Pipeline& moves);

/// Undoes a reshape that should have been a transpose. It lays each item out in `declared` order, and reads it in
/// the other order.
[[nodiscard]] Pipeline unscrambling(const Form& form, MemoryOrder declared);

/// Lays each item out in `order`, and starts a new row after every `rowLength` elements.
[[nodiscard]] Pipeline rewrapping(const Form& form, MemoryOrder order, Index rowLength);

} // namespace ti
