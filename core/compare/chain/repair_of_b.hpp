#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/diagnose/restoration.hpp"

namespace ti {

/// The part of a chain that repairs B's scrambled or misread memory before B is compared.
struct RepairOfB {
    static constexpr Stage kStage = Stage::Repair;

    CauseId cause;
    Repair repair;

    void addTo(Alignment& alignment, const Chain& chain) const {
        if (!chain.drops(cause))
            alignment.ofB.add(repair.ofItem);
    }
};

/// B's item after the chain's repair, if the chain has one.
[[nodiscard]] inline ImageView afterRepair(const Chain& chain, const ImageView& itemOfB) {
    const auto* part = chain.find<RepairOfB>();
    return part == nullptr ? itemOfB : part->repair.ofItem.applyToItem(itemOfB);
}

} // namespace ti
