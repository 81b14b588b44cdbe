#pragma once

#include "core/diagnose/restoration.hpp"
#include "core/ops/arrangements.hpp"

namespace ti {

/// Shared with compare, which can verify a scramble that one tensor alone does not show.
constexpr std::string_view kUnscramblingAdvice =
    "Replace the reshape (or view, or plain copy) between HWC and CHW with a transpose.";

/// `recipe` is the scaling that was applied after the scramble, if any.
[[nodiscard]] inline Repair unscramblingRepair(const Form& form, MemoryOrder declared, const Scaling& recipe = {}) {
    return Repair::of(FindingId::ScrambledAxes, declared, form, [&](const Form& suited) {
        return underRecipe(suited.axes, recipe, unscrambling(suited, declared));
    });
}

} // namespace ti
