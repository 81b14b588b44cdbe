#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/ops/arrangements.hpp"

namespace ti {

/// The part of a chain that flips or rotates A, before any other operation.
struct Reorientation {
    static constexpr Stage kStage = Stage::Reorientation;

    Orientation orientation;

    void addTo(Alignment& alignment, const Chain& chain) const {
        if (!chain.drops(CauseId::Orientation))
            alignment.ofA.add(turning(Axes({AxisRole::Channel, AxisRole::Height, AxisRole::Width}), orientation));
    }
};

[[nodiscard]] inline Orientation orientationOf(const Chain& chain) {
    const auto* part = chain.find<Reorientation>();
    return part == nullptr ? Orientation{} : part->orientation;
}

} // namespace ti
