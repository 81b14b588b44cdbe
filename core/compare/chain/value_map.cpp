#include "core/compare/chain/value_map.hpp"

#include "core/ops/axes/reorder.hpp"
#include "core/ops/images/luma.hpp"

namespace ti {

ValueMap ValueMap::identity(Index channels) {
    return {countingUp(channels), std::vector<Affine>(channels), std::vector<Affine>(channels)};
}

ValueMap ValueMap::between(const Scaling& from, const Scaling& to) {
    ValueMap map = identity(3);
    for (Index c = 0; c < 3; ++c)
        map.affine[c] = {from.deviationOf(c) / to.deviationOf(c), to.value(c, from.meanOf(c))};
    return map;
}

Scaling ValueMap::asRecipe(const std::vector<Affine>& lines) {
    Scaling recipe;
    for (std::size_t c = 0; c < 3; ++c) {
        const Affine inverse = lines[std::min(c, lines.size() - 1)].inverse();
        recipe.mean[c] = inverse.offset;
        recipe.deviation[c] = inverse.gain;
    }
    return recipe;
}

void ValueMap::addTo(Alignment& alignment, const Chain& chain) const {
    const ValueMap plain = identity(std::ssize(channels));
    std::vector<Index> sources = channels;
    std::vector<Affine> lines = chain.drops(CauseId::Scaling) ? unscaled : affine;
    if (chain.drops(CauseId::ChannelOrder) || chain.drops(CauseId::Channels)) {
        sources = plain.channels;
        if (lines == unscaled) // These gains and offsets were only a consequence of the channel swap.
            lines = plain.affine;
    }
    alignment.possible = alignment.possible && std::ranges::max(sources) < alignment.channelsOfA;

    if (sources[0] == kLuma) {
        alignment.ofA.add(op::Luma{levelsOfA});
        alignment.channelsOfA = 1;
        std::ranges::fill(sources, 0);
    }
    if (isCurved() && !chain.drops(CauseId::Gamma))
        alignment.ofA.add(op::Gamma{gamma, levelsOfA, 0});
    if (sources != countingUp(alignment.channelsOfA))
        alignment.ofA.add(op::Reorder{0, sources});
    if (lines != plain.affine)
        alignment.ofA.add(op::Rescale{lines, 0});
}

ValueMap valueMapOf(const Chain& chain, Index channels) {
    const auto* own = chain.find<ValueMap>();
    return own == nullptr ? ValueMap::identity(channels) : *own;
}

} // namespace ti
