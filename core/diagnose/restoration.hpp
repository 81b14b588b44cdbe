#pragma once

#include "core/meaning/recipes/hypothesis.hpp"
#include "core/ops/pipeline.hpp"
#include "core/ops/values/add_wrapping.hpp"
#include "core/verdict/catalogue.hpp"

namespace ti {

/// Moves scrambled elements to where they belong, without changing their values.
struct Repair {
    FindingId fault;
    MemoryOrder order = MemoryOrder::Planar; ///< The order in which the elements were laid out wrongly.
    Pipeline ofTensor;                       ///< What is printed as the fix.
    Pipeline ofItem;                         ///< The same for one item as CHW, which is checked and shown.

    /// Builds both pipelines with one function, so that they cannot differ in what they do.
    [[nodiscard]] static Repair of(FindingId fault, MemoryOrder order, const Form& form,
                                   const std::function<Pipeline(const Form&)>& pipelineFor);
    bool operator==(const Repair&) const = default;
};

/// How to get an item's original pixels back.
struct Restoration {
    std::optional<Repair> repair;
    std::optional<Hypothesis> values;
    std::optional<op::AddWrapping> unwrapping; ///< Applied to the levels.

    [[nodiscard]] bool repairs(FindingId fault) const { return repair && repair->fault == fault; }
    [[nodiscard]] bool undoesFault() const { return repair || unwrapping || (values && !values->isHealthy()); }
    [[nodiscard]] bool sameAs(const Restoration& other) const;

    [[nodiscard]] ImageView repaired(const ImageView& item) const {
        return repair ? repair->ofItem.applyToItem(item) : item;
    }
    /// The 0..255 level of a value of the repaired item. Needs `values`.
    [[nodiscard]] double level(Index c, double value) const;
};

} // namespace ti
