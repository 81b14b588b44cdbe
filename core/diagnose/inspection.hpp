#pragma once

#include "core/diagnose/goal.hpp"
#include "core/diagnose/restorations.hpp"
#include "core/meaning/interpreted_tensor.hpp"
#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/targets/annotations.hpp"
#include "core/verdict/verdict.hpp"

namespace ti {

/// A conclusion that the report draws by rule, with the reason that it gives.
template <class Value>
struct Reasoned {
    Value value{};
    std::string reason;
};

/// Everything known about one tensor, whose interpretation is now complete. Text, JSON and the window only present it.
struct Inspection : InterpretedTensor, Verdict {
    Goal goal;
    ImageView view;
    Statistics statistics;
    Restorations restorations;
    std::optional<Bounds> bounds; ///< Those of all items, if the diagnosis had to measure them.
    Reasoned<std::string> source;
    Reasoned<Target> target;
    /// The entry as the layout rule reads it, if that gives other images than its kind does. The report block,
    /// compare and the rules on shapes are about that.
    std::shared_ptr<const Inspection> stored;
    /// The tensor once a disorder that spans its items is undone.
    std::shared_ptr<const Inspection> mended;
    std::vector<std::string> keys; ///< The entry's name, or for a list that of each item.
    std::shared_ptr<const Annotations> annotations = std::make_shared<const Annotations>();

    [[nodiscard]] const Inspection& asStored() const { return stored ? *stored : *this; }
    /// The name of the entry that a finding is about.
    [[nodiscard]] std::string keyOf(const Finding& finding) const;

    [[nodiscard]] const std::optional<RecipeFit>& recipe() const { return meaning.values.recipe; }
    /// An image with no objects has no boxes, and is none the worse for it.
    [[nodiscard]] bool isEmpty() const { return tensor.size() == 0 && !meaning.is(Kind::Boxes); }
    /// The worst fault in the data itself, even if the user ignores it; null if there is none. A broken rule is none.
    [[nodiscard]] const Finding* worstFault() const;
    [[nodiscard]] bool hasFault() const { return worstFault() != nullptr; }
    /// Whether the recipe, or the channel order, is or may be different from the one that is wanted.
    [[nodiscard]] bool doubtsScaling() const {
        return breaks(Check::Recipe) || find(FindingId::ModelScaling) != nullptr;
    }
    [[nodiscard]] bool doubtsOrder() const { return breaks(Check::Order) || find(FindingId::ModelOrder) != nullptr; }
    /// The worst finding that does any of this harm; null if there is none.
    [[nodiscard]] const Finding* harmTo(std::initializer_list<Harm> harms) const;
    /// The fault that says what is wrong with the values themselves; null if there is none.
    [[nodiscard]] const Finding* faultInValues() const;
    /// Those that the worst finding concerns, if that is raised and names any.
    [[nodiscard]] std::vector<Index> itemsOfVerdict() const;
    /// The figures of the block: one for each channel, or a pooled one where there is no layout.
    [[nodiscard]] std::vector<Moments> channelMoments() const;
};

} // namespace ti
