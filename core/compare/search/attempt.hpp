#pragma once

#include "core/compare/chain/aligner.hpp"
#include "core/compare/metrics/metrics.hpp"
#include "core/compare/metrics/residual.hpp"

namespace ti {

/// The recipes of A and B, if inspecting each on its own found one.
struct Recipes {
    std::optional<Scaling> a;
    std::optional<Scaling> b;
    bool exactA = false;
    bool exactB = false;
};

/// A chain that has been applied to one pair of items, and the kind of error that remains.
struct Trial {
    Chain chain;
    Residual residual = Residual::Other;
    /// The error that the chain may leave in any element and still count as exact.
    Tolerance tolerance;
};

/// A chain that fits most pixels of two items but leaves an error, which one more cause may explain.
struct Attempt {
    const Chain& chain;
    const ImageView& a;
    const ImageView& b;
    const Recipes& recipes;
    Tolerance allowed;
    double level; ///< One 8-bit level in B's units.

    [[nodiscard]] Metrics errorsOf(const Chain& tried, Tolerance within) const {
        return measure(align(tried, a, b).value(), within);
    }
    /// Returns the chain as an exact trial if it leaves no error beyond `within`, and otherwise nothing.
    [[nodiscard]] std::optional<Trial> verified(const Chain& tried, Tolerance within) const {
        if (!errorsOf(tried, within).withinTolerance())
            return std::nullopt;
        return Trial{tried, Residual::None, within};
    }
};

} // namespace ti
