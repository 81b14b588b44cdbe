#pragma once

#include "core/compare/chain/aligned.hpp"
#include "core/compare/chain/chain.hpp"

namespace ti {

/// Applies a chain to pairs of items. A last change of channels and scale is left for the metrics to make as they
/// read, so the commonest causes copy nothing.
class Aligner {
public:
    Aligner(const Chain& chain, Index channelsOfA);

    /// Nothing if the sizes still differ.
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

/// The two items for showing: B with the chain's value and orientation causes undone, and A brought to its frame.
[[nodiscard]] std::pair<ImageView, ImageView> undone(const Chain& chain, const ImageView& itemOfA,
                                                     const ImageView& itemOfB);

} // namespace ti
