#pragma once

#include "core/diagnose/detectors/overflow/level_jumps.hpp"
#include "core/diagnose/engine/item_case.hpp"

namespace ti {

/// What to add to the levels, modulo 256, to make the jumps vanish.
struct Shift {
    Triple levels;
    /// Any shift that puts the cut among unused levels fits equally well, so this needs a narrow gap.
    bool isOnlyFit = false;
};

/// There is none if the image spans more than 256 levels.
[[nodiscard]] std::optional<Shift> findShift(const std::vector<LevelJumps>& channels);
/// Whether the shift is that between signed and unsigned bytes, give or take a level.
[[nodiscard]] bool isHalfRange(const Triple& shift);
/// Makes the finding's fix, and the item's preview, add the shift to the levels.
void unwrap(const Shift& found, ItemCase& item, Finding& finding);

} // namespace ti
