#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/diagnose/restoration.hpp"

namespace ti {

/// B's memory is disordered, and is compared as it is once repaired.
struct RepairOfB {
    static constexpr Stage kStage = Stage::Repair;

    CauseId cause;
    Repair repair;

    void addTo(Alignment& alignment, const Chain& chain) const {
        if (!chain.drops(cause))
            alignment.ofB.add(repair.ofItem);
    }
};

/// B's item as the chain reads it.
[[nodiscard]] inline ImageView asRead(const Chain& chain, const ImageView& itemOfB) {
    const auto* part = chain.find<RepairOfB>();
    return part == nullptr ? itemOfB : part->repair.ofItem.applyToItem(itemOfB);
}

} // namespace ti
