#pragma once

#include "core/base/control.hpp"
#include "core/compare/chain/chain.hpp"

namespace ti {

/// Matching every item against every other is quadratic, and shuffled batches are never larger than this.
constexpr Index kMostShuffledItems = 4096;

struct Likeness {
    Index item;
    double agreement; ///< The correlation of the thumbnails, under the turn that suits them best.
};

/// The items of `batch`, the most like `image` first, whatever their size, channel order and scaling.
[[nodiscard]] std::vector<Likeness> rankByLikeness(const ImageView& batch, const ImageView& image,
                                                   const Control& control);

/// For each of B's items, the item of A that the chain brings closest. Empty unless each gets its own.
[[nodiscard]] std::vector<Index> matchItems(const Chain& chain, const ImageView& a, const ImageView& b,
                                            const Control& control);

} // namespace ti
