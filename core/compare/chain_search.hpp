#pragma once

#include "core/compare/metrics.hpp"
#include "core/compare/residual.hpp"
#include "core/compare/value_match.hpp"

namespace ti {

/// A chain that has been applied to one pair of items, and what it left.
struct Trial {
    Chain chain;
    Residual residual = Residual::Other;
    /// The error that the chain may leave in any element and still count as exact.
    Tolerance tolerance;
};

/// Looks for the shortest chain from one item to another.
struct ChainSearch {
    Recipes recipes;
    Tolerance tolerance;
    double level = 1;                    ///< One 8-bit level in B's units.
    std::vector<Correction> readingsOfB; ///< As declared, then the ways in which its memory may be disordered.

    /// Only the causes that keep each element whole, which takes a millisecond or two.
    [[nodiscard]] std::optional<Trial> quickly(const ImageView& a, const ImageView& b) const;
    /// Nothing for unrelated pictures.
    [[nodiscard]] std::optional<Trial> fully(const ImageView& a, const ImageView& b, const Control& control) const;

private:
    struct Candidate {
        Chain chain;
        double misfit;
    };

    [[nodiscard]] std::optional<Candidate> bestInPlace(const ImageView& a, const ImageView& b) const;
    [[nodiscard]] Trial settleInPlace(Chain chain, const ImageView& a, const ImageView& b) const;
    [[nodiscard]] std::optional<Trial> settleMoved(const Chain& chain, const ImageView& a, const ImageView& b,
                                                   const Control& control) const;
    [[nodiscard]] std::optional<Trial> findPipeline(const Chain& approximate, const ImageView& a,
                                                    const ImageView& b) const;
    void fitValues(Chain& chain, const ImageView& a, const ImageView& b, Index block) const;
};

} // namespace ti
