#pragma once

#include "core/compare/comparison.hpp"
#include "core/compare/search/chain_search.hpp"

namespace ti {

/// Finds a chain on one pair of items, applies it to them all, and leaves the result in a comparison.
class Comparer {
public:
    Comparer(Comparison& comparison, const Control& control);

    /// Element for element, as they are. Returns whether that settles it.
    bool measureAsTheyAre();
    /// With the items in step, and only the causes that keep each element whole. Returns whether it found a chain.
    bool searchQuickly();
    /// With other items too, and with resampling.
    void searchFully();

private:
    [[nodiscard]] std::optional<Trial> findAmongItems(const ChainSearch& search);
    [[nodiscard]] Index pairedItems() const;
    [[nodiscard]] AlignedItem pairsOf(const Chain& chain) const;
    /// What the chain leaves over the whole batch.
    Residual apply(const Trial& trial, Metrics& metrics) const;
    void tryShuffled(Trial& trial, Metrics& after);
    void verify(Trial trial);

    Comparison& m_out;
    const Inspection& m_a;
    const Inspection& m_b;
    Tolerance m_tolerance;
    const Control& m_control;
};

} // namespace ti
