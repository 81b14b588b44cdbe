#pragma once

#include "core/base/control.hpp"
#include "core/compare/chain/chain.hpp"

namespace ti {

/// Matching every item against every other is quadratic, and shuffled batches are never larger than this.
constexpr Index kMostShuffledItems = 4096;

struct ItemSimilarity {
    Index item;
    double correlation; ///< The correlation of the thumbnails, under the best flip or rotation.
};

/// Ranks the items of `batch` by similarity to `image`, best first, regardless of size, channel order and scaling.
[[nodiscard]] std::vector<ItemSimilarity> rankBySimilarity(const ImageView& batch, const ImageView& image,
                                                           const Control& control);

/// For each item of B, the item of A that is closest once the chain is applied. Empty unless they match one to one.
[[nodiscard]] std::vector<Index> matchItems(const Chain& chain, const ImageView& a, const ImageView& b,
                                            const Control& control);

} // namespace ti
