#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

namespace ti {

/// What has to be done to a tensor's values to fit a model. The printed fix and the answer after it both go by this.
struct Preparation {
    std::optional<Recipe> recipe; ///< To apply to the pixels anew. Without it, the values stay as they are.
    bool swaps = false;           ///< The first and the third channel, before any new recipe.

    [[nodiscard]] static Preparation of(const Inspection& inspection, bool rescales, bool swaps);
    /// That of the next action, once it is held to the model: what is sure, or else what is suspected.
    [[nodiscard]] static Preparation ofFix(const Inspection& inspection, const Model& model);
};

/// Whether its channels are, or are likely, in another order than the model's.
[[nodiscard]] bool needsSwapFor(const Model& model, const Inspection& inspection);

/// The preparation, and then the model's dtype and layout. Nothing if there is nothing to do, or no code could do it.
[[nodiscard]] std::optional<Action> stepsToFit(const Inspection& inspection, const Model& model,
                                               const Preparation& how);

} // namespace ti
