#pragma once

#include "core/compare/comparison.hpp"
#include "core/compare/search/chain_search.hpp"

namespace ti {

/// Finds a chain on one pair of items, applies it to all items, and stores the result in a comparison.
class Comparer {
public:
    Comparer(Comparison& comparison, const Control& control);

    /// Compares the tensors element for element, with no chain. Returns whether that decides the verdict.
    bool measureDirectly();
    /// Searches items at the same index, for causes that need no resampling. Returns whether it found a chain.
    bool searchQuickly();
    /// Also searches items at other indices, and causes that resample the image.
    void searchFully();
    /// Records that no chain was found.
    void giveUp();

private:
    [[nodiscard]] std::optional<Trial> findAmongItems(const ChainSearch& search);
    [[nodiscard]] Index pairedItems() const;
    [[nodiscard]] AlignedItem pairsOf(const Chain& chain) const;
    /// Measures and classifies the error that the chain leaves over the whole batch.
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
