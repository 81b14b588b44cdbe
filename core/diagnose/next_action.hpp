#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// The one thing to do: fix the worst fault, else the first mismatch, else settle the layout, else meet the target.
[[nodiscard]] Action nextAction(const Inspection& inspection);

/// For a mismatch that no code on the finished tensor can mend.
[[nodiscard]] Action changeUpstream(const Mismatch& mismatch);
[[nodiscard]] Action stateLayout(const Inspection& inspection);
/// Swaps the first and third channel, and leaves alpha where it is.
[[nodiscard]] Script channelSwap(const Inspection& inspection);

} // namespace ti
