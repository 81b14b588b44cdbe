#pragma once

#include "core/diagnose/detector.hpp"

namespace ti {

/// Fits a recipe to one item and runs the item detectors on it.
class ItemExaminer {
public:
    ItemExaminer(const InterpretedTensor& tensor, const std::optional<CheckScope>& checkScope);

    /// The recipes, rightly and wrongly applied, that are in question. One that the user stated comes first.
    [[nodiscard]] std::span<const Hypothesis> candidates() const;
    /// The fit of the items seen so far. Trying it first is quick, and settles ties in dark items.
    void expect(std::optional<RecipeFit> usual) { m_usual = std::move(usual); }

    /// A quick look turns thorough by itself if the item stands out.
    [[nodiscard]] ItemCase examine(Index number, const ImageView& stored, std::span<const Moments> moments,
                                   bool thorough) const;

private:
    [[nodiscard]] std::optional<RecipeFit> fitOf(const ItemCase& item, bool thorough) const;
    /// Sets the sample and the fit if a few values show the stated recipe, which is all that a contract asks.
    bool tryStatedGrid(ItemCase& item) const;
    /// For a contract too: sets the sample if a few values show that the item can be on no grid.
    bool tryRulingOutGrids(ItemCase& item) const;
    [[nodiscard]] bool standsOut(const ItemCase& item) const;
    void makeRepair(ItemCase& item) const;
    /// Returns whether the item is to be examined further.
    bool run(ItemScope scope, ItemCase& item, bool mayBeScrambled) const;

    std::vector<Form> m_forms; ///< The tensor's, or that of each member of a list.
    Kind m_kind;
    bool m_fromImageFile;
    bool m_hasSpareChannel;
    std::optional<CheckScope> m_checkScope;
    std::vector<Hypothesis> m_withStated;
    std::vector<std::pair<ItemDetector, Harm>> m_detectors;
    std::optional<RecipeFit> m_usual;
};

} // namespace ti
