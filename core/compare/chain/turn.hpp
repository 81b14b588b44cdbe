#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/ops/arrangements.hpp"

namespace ti {

/// A is flipped or turned, before anything else happens to it.
struct Turn {
    static constexpr Stage kStage = Stage::Turn;

    Orientation orientation;

    void addTo(Alignment& alignment, const Chain& chain) const {
        if (!chain.drops(CauseId::Orientation))
            alignment.ofA.add(turning(Axes({AxisRole::Channel, AxisRole::Height, AxisRole::Width}), orientation));
    }
};

[[nodiscard]] inline Orientation orientationOf(const Chain& chain) {
    const auto* turn = chain.find<Turn>();
    return turn == nullptr ? Orientation{} : turn->orientation;
}

} // namespace ti
