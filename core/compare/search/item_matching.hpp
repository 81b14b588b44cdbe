#pragma once

#include "core/base/control.hpp"
#include "core/compare/chain/chain.hpp"

namespace ti {

/// Matching every item against every other is quadratic, and shuffled batches are never larger than this.
constexpr Index kMostShuffledItems = 4096;

/// For each of B's items, the item of A that the chain brings closest. Empty unless each gets its own.
[[nodiscard]] std::vector<Index> matchItems(const Chain& chain, const ImageView& a, const ImageView& b,
                                            const Control& control);

} // namespace ti
