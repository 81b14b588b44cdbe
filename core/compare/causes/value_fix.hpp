#pragma once

#include "core/compare/chain/value_map.hpp"
#include "core/compare/comparison.hpp"

/// The code that the fixes for `channel-order` and `scaling` share.
namespace ti {

/// The tensor's built-in recipe, if it is applied correctly and detected with confidence. Otherwise null.
[[nodiscard]] const Recipe* listedRecipeOf(const Inspection& side);
/// Puts B's channels back in A's order.
[[nodiscard]] Op restoringChannelOrder(const Comparison& comparison);
/// Undoes the gain and offset of each channel, and then any change of channel order.
[[nodiscard]] Pipeline undoingValues(const Comparison& comparison, const std::vector<Affine>& lines);
/// The listed recipe that results when each line is applied to one of A's `channels`; null if there is none.
[[nodiscard]] const Recipe* recipeAfter(const Scaling& ofA, const std::vector<Index>& channels,
                                        const std::vector<Affine>& lines);

} // namespace ti
