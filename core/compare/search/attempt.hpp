#pragma once

#include "core/compare/chain/aligner.hpp"
#include "core/compare/metrics/metrics.hpp"
#include "core/compare/metrics/residual.hpp"

namespace ti {

/// The recipes of the two sides, where their own diagnoses found them.
struct Recipes {
    std::optional<Scaling> a;
    std::optional<Scaling> b;
    bool exactA = false;
    bool exactB = false;
};

/// A chain that has been applied to one pair of items, and what it left.
struct Trial {
    Chain chain;
    Residual residual = Residual::Other;
    /// The error that the chain may leave in any element and still count as exact.
    Tolerance tolerance;
};

/// A chain that fits the bulk of two items but leaves an error, for a further cause to account for.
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
    /// The trial of a chain that leaves no error beyond `within`; else nothing.
    [[nodiscard]] std::optional<Trial> verified(const Chain& tried, Tolerance within) const {
        if (!errorsOf(tried, within).withinTolerance())
            return std::nullopt;
        return Trial{tried, Residual::None, within};
    }
};

} // namespace ti
