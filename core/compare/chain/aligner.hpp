#pragma once

#include "core/compare/chain/aligned.hpp"
#include "core/compare/chain/chain.hpp"

namespace ti {

/// Applies a chain to pairs of items. A final channel permutation and scaling are left for the metrics to apply while
/// they read, so the most common causes need no copy.
class Aligner {
public:
    Aligner(const Chain& chain, Index channelsOfA);

    /// Returns nothing if the sizes still differ once the chain is applied.
    [[nodiscard]] std::optional<Aligned> operator()(const ImageView& itemOfA, const ImageView& itemOfB) const;

private:
    Alignment m_alignment;
    std::optional<std::vector<Affine>> m_lines;
    std::optional<std::vector<Index>> m_channels;
};

[[nodiscard]] inline std::optional<Aligned> align(const Chain& chain, const ImageView& itemOfA,
                                                  const ImageView& itemOfB) {
    return Aligner(chain, itemOfA.channels())(itemOfA, itemOfB);
}

/// The two items for display: B with the chain's value and orientation causes undone, and A aligned with it.
[[nodiscard]] std::pair<ImageView, ImageView> undone(const Chain& chain, const ImageView& itemOfA,
                                                     const ImageView& itemOfB);

} // namespace ti
