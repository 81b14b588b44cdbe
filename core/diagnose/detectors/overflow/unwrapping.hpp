#pragma once

#include "core/diagnose/detectors/overflow/level_jumps.hpp"
#include "core/diagnose/engine/item_case.hpp"

namespace ti {

/// The shift to add, modulo 256, that makes the jumps vanish. There is none if the image spans more than 256 levels.
[[nodiscard]] std::optional<Triple> findShift(const std::vector<LevelJumps>& channels);
/// Whether the shift is that between signed and unsigned bytes, give or take a level.
[[nodiscard]] bool isHalfRange(const Triple& shift);
/// Makes the finding's fix, and the item's preview, add `shift` to the levels.
void unwrap(const Triple& shift, ItemCase& item, Finding& finding);

} // namespace ti
