#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/ops/values/gamma.hpp"
#include "core/ops/values/rescale.hpp"

namespace ti {

/// The entry of `ValueMap::channels` that means the luma of A's three colour channels.
constexpr Index kLuma = -1;

/// How A's values become B's: the causes channels, channel-order, gamma and scaling.
/// Each vector has one entry for each of B's channels.
struct ValueMap {
    static constexpr Stage kStage = Stage::Values;
    static constexpr std::array kCauses{CauseId::Channels, CauseId::ChannelOrder, CauseId::Gamma, CauseId::Scaling};

    std::vector<Index> channels;
    std::vector<Affine> affine;
    /// What `affine` would be without the `scaling` cause. This differs from the identity if the channels were swapped
    /// before normalization.
    std::vector<Affine> unscaled;
    op::ToneCurve gamma; ///< Applied to A's 8-bit levels.
    Scaling levelsOfA;

    [[nodiscard]] static ValueMap identity(Index channels);
    /// The map that converts three channels from one normalization to another.
    [[nodiscard]] static ValueMap between(const Scaling& from, const Scaling& to);
    [[nodiscard]] bool scales() const { return affine != unscaled; }
    [[nodiscard]] bool isCurved() const { return gamma != op::ToneCurve{}; }
    [[nodiscard]] bool isGrey() const { return channels[0] == kLuma; }
    /// Expresses the first three gains and offsets as the mean and std that give B's values from A's.
    [[nodiscard]] static Scaling asRecipe(const std::vector<Affine>& lines);
    void addTo(Alignment& alignment, const Chain& chain) const;
};

/// The chain's value map, or the identity for this many channels if it has none.
[[nodiscard]] ValueMap valueMapOf(const Chain& chain, Index channels);

} // namespace ti
