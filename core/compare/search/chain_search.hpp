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
    double level = 1;           ///< One 8-bit level in B's units.
    bool has8BitLevels = false; ///< See `Level::is8Bit`.
    /// The repairs to try: the one from B's own diagnosis if any, then no repair, then the other ways to unscramble B.
    std::vector<std::optional<RepairOfB>> repairsOfB;

    OrientationSearch orientations = OrientationSearch::Any;

    [[nodiscard]] Level levelOfB() const { return {level, has8BitLevels}; }

    /// Searches only for causes that need no resampling, which takes a millisecond or two.
    [[nodiscard]] std::optional<Trial> quickSearch(const ImageView& a, const ImageView& b) const;
    /// Also searches for a resize, a crop and padding. Returns nothing for unrelated images.
    [[nodiscard]] std::optional<Trial> fullSearch(const ImageView& a, const ImageView& b, const Control& control) const;

private:
    struct Candidate {
        Chain chain;
        double relativeError;
    };

    [[nodiscard]] std::optional<Candidate> bestWithoutGeometry(const ImageView& a, const ImageView& b) const;
    [[nodiscard]] Trial verifyWithoutGeometry(Chain chain, const ImageView& a, const ImageView& b) const;
    [[nodiscard]] std::optional<Trial> searchWithGeometry(const ImageView& a, const ImageView& b,
                                                          const Control& control) const;
    [[nodiscard]] std::optional<Trial> fitGeometry(const ImageView& a, const ImageView& b,
                                                   const std::optional<RepeatedBorder>& repeated,
                                                   const Control& control) const;
    [[nodiscard]] std::optional<Trial> tryExactCrop(const ImageView& a, const ImageView& b,
                                                    const Control& control) const;
    [[nodiscard]] std::optional<Trial> findExactResize(const Chain& approximate, const ImageView& a,
                                                       const ImageView& b) const;
    void fitValues(Chain& chain, const ImageView& a, const ImageView& b, Index block) const;
};

} // namespace ti
