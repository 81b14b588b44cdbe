#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

namespace ti {

/// What must be done to a tensor's values to fit a model. The printed fix and the prediction after it both use this.
struct Preparation {
    std::optional<Recipe> recipe; ///< Applied to the recovered pixels. Without it, the values stay as they are.
    bool swaps = false;           ///< Swaps the first and the third channel, before any new recipe.

    [[nodiscard]] static Preparation of(const Inspection& inspection, bool rescales, bool swaps);
    /// The preparation that the next action makes: it fixes the certain mismatches, or else the suspected ones.
    [[nodiscard]] static Preparation ofFix(const Inspection& inspection, const Model& model);
};

/// Whether the tensor's channels are, or likely are, in another order than the model's.
[[nodiscard]] bool needsSwapFor(const Model& model, const Inspection& inspection);

/// The preparation, and then the model's dtype and layout. Nothing if there is nothing to do, or no code could do it.
[[nodiscard]] std::optional<Action> stepsToFit(const Inspection& inspection, const Model& model,
                                               const Preparation& how);

} // namespace ti
