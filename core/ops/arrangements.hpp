#pragma once

#include "core/ops/pipeline.hpp"

/// Pipelines that move the elements of images, made to suit the form of the tensor that holds them.
namespace ti {

[[nodiscard]] Pipeline turning(const Axes& axes, Orientation orientation);

/// Channel `i` takes what was in channel `order[i]`.
[[nodiscard]] Op reorderingChannels(const Axes& axes, const Shape& order);
/// Swaps the first and third channel, and leaves alpha where it is.
[[nodiscard]] Op swappingChannels(const Form& form);

/// Runs `moves` on the levels of `recipe`, so that each channel keeps its own constants as the elements move.
[[nodiscard]] Pipeline underRecipe(const Axes& axes, const Scaling& recipe, const Pipeline& moves);

/// Undoes a reshape that stood for a transpose: lays each item out in `declared` order and reads it in the other.
[[nodiscard]] Pipeline unscrambling(const Form& form, MemoryOrder declared);

/// Lays each item out in `order`, and starts a new row after every `rowLength` elements.
[[nodiscard]] Pipeline rewrapping(const Form& form, MemoryOrder order, Index rowLength);

} // namespace ti
