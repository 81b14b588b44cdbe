#pragma once

#include "core/diagnose/goal.hpp"
#include "core/diagnose/restorations.hpp"
#include "core/meaning/interpreted_tensor.hpp"
#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/targets/annotations.hpp"
#include "core/verdict/verdict.hpp"

namespace ti {

/// A conclusion of the report, with the reason that is shown for it.
template <class Value>
struct WithReason {
    Value value{};
    std::string reason;
};

/// Everything known about one tensor, whose interpretation is now complete. Text, JSON and the window only present it.
struct Inspection : InterpretedTensor, Verdict { // NOLINT(misc-multiple-inheritance): both are plain data.
    Goal goal;
    ImageView view;
    Statistics statistics;
    Restorations restorations;
    std::optional<Bounds> bounds; ///< The value bounds of all items, if the diagnosis had to measure them.
    WithReason<std::string> source;
    WithReason<Target> target;
    /// The entry with the layout that its shape suggests, if its kind arranges it into other images. The report block,
    /// compare and the shape rules use this inspection.
    std::shared_ptr<const Inspection> stored;
    /// The tensor after repairing a scramble that spans its items.
    std::shared_ptr<const Inspection> repaired;
    std::vector<std::string> keys; ///< The entry's name, or for a list that of each item.
    std::shared_ptr<const Annotations> annotations = std::make_shared<const Annotations>();

    [[nodiscard]] const Inspection& asStored() const { return stored ? *stored : *this; }
    /// The name of the entry that a finding is about.
    [[nodiscard]] std::string keyOf(const Finding& finding) const;

    [[nodiscard]] const std::optional<RecipeFit>& recipe() const { return meaning.values.recipe; }
    /// An empty table of boxes does not count, since an image may have no objects.
    [[nodiscard]] bool isEmpty() const { return tensor.size() == 0 && !meaning.is(Kind::Boxes); }
    /// The worst fault in the data itself, even an ignored one; null if there is none. Broken rules do not count.
    [[nodiscard]] const Finding* worstFault() const;
    [[nodiscard]] bool hasFault() const { return worstFault() != nullptr; }
    /// Whether the recipe, or the channel order, is or may be different from the expected one.
    [[nodiscard]] bool doubtsScaling() const {
        return breaks(Check::Recipe) || find(FindingId::ModelScaling) != nullptr;
    }
    [[nodiscard]] bool doubtsOrder() const { return breaks(Check::Order) || find(FindingId::ModelOrder) != nullptr; }
    /// The worst finding that does one of these kinds of harm; null if there is none.
    [[nodiscard]] const Finding* harmTo(std::initializer_list<Harm> harms) const;
    /// The fault that says what is wrong with the values themselves; null if there is none.
    [[nodiscard]] const Finding* faultInValues() const;
    /// The items that the leading finding names; empty if no finding is raised.
    [[nodiscard]] std::vector<Index> itemsOfVerdict() const;
    /// The statistics for the report block: one for each channel, or a pooled one if there is no layout.
    [[nodiscard]] std::vector<Moments> channelMoments() const;
};

} // namespace ti
