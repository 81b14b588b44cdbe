#pragma once

#include "core/compare/chain/repair_of_b.hpp"
#include "core/compare/search/attempt.hpp"
#include "core/compare/search/registration.hpp"
#include "core/compare/search/repeated_border.hpp"

namespace ti {

/// Looks for the shortest chain from one item to another.
struct ChainSearch {
    Recipes recipes;
    Tolerance tolerance;
    double level = 1;       ///< One 8-bit level in B's units.
    bool hasLevels = false; ///< See `Level::isReal`.
    /// B's own repair if it has one, then as declared, then the other ways in which its memory may be disordered.
    std::vector<std::optional<RepairOfB>> readingsOfB;

    Turns turns = Turns::Any;

    [[nodiscard]] Level levelOfB() const { return {level, hasLevels}; }

    /// Only the causes that keep each element whole, which takes a millisecond or two.
    [[nodiscard]] std::optional<Trial> quickly(const ImageView& a, const ImageView& b) const;
    /// Nothing for unrelated images.
    [[nodiscard]] std::optional<Trial> fully(const ImageView& a, const ImageView& b, const Control& control) const;

private:
    struct Candidate {
        Chain chain;
        double misfit;
    };

    [[nodiscard]] std::optional<Candidate> bestInPlace(const ImageView& a, const ImageView& b) const;
    [[nodiscard]] Trial settleInPlace(Chain chain, const ImageView& a, const ImageView& b) const;
    [[nodiscard]] std::optional<Trial> searchMoved(const ImageView& a, const ImageView& b,
                                                   const Control& control) const;
    [[nodiscard]] std::optional<Trial> settleMoved(const ImageView& a, const ImageView& b,
                                                   const std::optional<RepeatedBorder>& repeated,
                                                   const Control& control) const;
    [[nodiscard]] std::optional<Trial> settleCutOut(const ImageView& a, const ImageView& b,
                                                    const Control& control) const;
    [[nodiscard]] std::optional<Trial> findExactResize(const Chain& approximate, const ImageView& a,
                                                       const ImageView& b) const;
    void fitValues(Chain& chain, const ImageView& a, const ImageView& b, Index block) const;
};

} // namespace ti
