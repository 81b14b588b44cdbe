#pragma once

#include "core/diagnose/engine/batch_results.hpp"
#include "core/diagnose/engine/item_case.hpp"
#include "core/diagnose/inspection.hpp"

namespace ti {

/// Every item of a batch up to this size is examined thoroughly, which takes about a millisecond each.
constexpr Index kAllThorough = 64;

/// The items on no recipe's grid, as after a float resize. They are judged together, by their bounds.
class OffGridItems {
public:
    OffGridItems(const Inspection& inspection, std::span<const Hypothesis> candidates)
        : m_inspection(inspection), m_candidates(candidates) {}

    void add(Index item, const ItemCase& examined);
    /// Adds the faults of these items to the batch, and their recipe if the other items show no listed recipe.
    void judge(BatchResults& batch) const;

private:
    [[nodiscard]] Bounds boundsOf(std::span<const Index> items, const BatchResults& batch) const;
    [[nodiscard]] std::optional<RecipeFit> faultOf(const Bounds& bounds, std::span<const Index> items,
                                                   const BatchResults& batch) const;
    /// Reports each item that is certainly faulty on its own, and returns the others.
    [[nodiscard]] std::vector<Index> blameOutliers(BatchResults& batch) const;
    /// Records the items that evidently follow another healthy recipe than the batch does.
    void findOtherRecipes(BatchResults& batch) const;
    [[nodiscard]] bool hasOddScale(Index item) const;

    const Inspection& m_inspection;
    std::span<const Hypothesis> m_candidates;
    std::vector<Index> m_items;

    DType m_precision = DType::Float32;
    bool m_wholeNumbers = true;
};

} // namespace ti
