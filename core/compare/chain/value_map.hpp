#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/ops/values/rescale.hpp"

namespace ti {

/// Stands in `ValueMap::channels` for the luma of A's three colours.
constexpr Index kLuma = -1;

/// How A's values become B's: the causes channels, channel-order, gamma and scaling.
/// Each vector has one entry for each of B's channels.
struct ValueMap {
    static constexpr Stage kStage = Stage::Values;
    static constexpr std::array kCauses{CauseId::Channels, CauseId::ChannelOrder, CauseId::Gamma, CauseId::Scaling};

    std::vector<Index> channels;
    std::vector<Affine> affine;
    /// What `affine` would be with no `scaling` cause: other than the identity if channels were swapped before a
    /// recipe.
    std::vector<Affine> unscaled;
    double gamma = 1; ///< Applied to A's levels.
    Scaling levelsOfA;

    [[nodiscard]] static ValueMap identity(Index channels);
    /// Three channels, from one recipe to another.
    [[nodiscard]] static ValueMap between(const Scaling& from, const Scaling& to);
    [[nodiscard]] bool scales() const { return affine != unscaled; }
    [[nodiscard]] bool isGrey() const { return channels[0] == kLuma; }
    /// The lines of the first three channels, as the recipe that gives B's values from A's.
    [[nodiscard]] static Scaling asRecipe(const std::vector<Affine>& lines);
    void addTo(Alignment& alignment, const Chain& chain) const;
};

/// The chain's own, or else the identity for this many channels.
[[nodiscard]] ValueMap valueMapOf(const Chain& chain, Index channels);

} // namespace ti
