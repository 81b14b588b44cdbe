#pragma once

#include "core/diagnose/detector.hpp"

namespace ti {

/// Fits a recipe to one item and runs the item detectors on it.
class ItemExaminer {
public:
    ItemExaminer(const InterpretedTensor& tensor, const std::optional<CheckScope>& checkScope);

    /// The recipes to try, both correctly and wrongly applied. A recipe that the user stated comes first.
    [[nodiscard]] std::span<const Hypothesis> candidates() const;
    /// Sets the fit of the items seen so far. Trying it first is quick, and breaks ties in dark items.
    void expect(std::optional<RecipeFit> usual) { m_usual = std::move(usual); }

    /// A quick examination is repeated as a thorough one if the item stands out.
    [[nodiscard]] ItemCase examine(Index number, const ImageView& stored, std::span<const Moments> moments,
                                   bool thorough) const;

private:
    [[nodiscard]] std::optional<RecipeFit> fitOf(const ItemCase& item, bool thorough) const;
    /// Sets the sample and the fit if a few values show the stated recipe, which is all that a contract asks.
    bool tryStatedGrid(ItemCase& item) const;
    /// For a contract: sets the sample, and returns true, if a few values show that the item is on no grid.
    bool tryRulingOutGrids(ItemCase& item) const;
    [[nodiscard]] bool standsOut(const ItemCase& item) const;
    void makeRepair(ItemCase& item) const;
    /// Returns whether the item is to be examined further.
    bool run(ItemScope scope, ItemCase& item, bool mayBeScrambled) const;

    std::vector<Form> m_forms; ///< The form of the tensor, or of each member of a list.
    Kind m_kind;
    bool m_fromImageFile;
    bool m_hasSpareChannel;
    std::optional<CheckScope> m_checkScope;
    std::vector<Hypothesis> m_withStated;
    std::vector<std::pair<ItemDetector, Harm>> m_detectors;
    std::optional<RecipeFit> m_usual;
};

} // namespace ti
