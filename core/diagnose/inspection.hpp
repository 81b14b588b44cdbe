#pragma once

#include "core/diagnose/finding.hpp"
#include "core/diagnose/goal.hpp"
#include "core/diagnose/mismatch.hpp"
#include "core/diagnose/restorations.hpp"
#include "core/meaning/interpreted_tensor.hpp"
#include "core/meaning/recipes/bounds.hpp"
#include "core/meaning/targets/annotations.hpp"

namespace ti {

/// A conclusion that the report draws by rule, with the reason that it gives.
template <class Value>
struct Reasoned {
    Value value{};
    std::string reason;
};

enum class ReportOutcome : std::uint8_t {
    Fault,   ///< A fault or a mismatch.
    Suspect, ///< Something that healthy pipelines rarely give, whether or not its cause is known.
    Clear,   ///< Nothing was found in what could be checked.
};

[[nodiscard]] std::string_view nameOf(ReportOutcome outcome);

/// Something that could not be judged.
struct Unchecked {
    std::string key;
    std::string reason;
};

/// Everything known about one tensor, whose interpretation is now complete. Text, JSON and the window only present it.
struct Inspection : InterpretedTensor {
    Goal goal;
    ImageView view;
    Statistics statistics;
    Restorations restorations;
    std::optional<Bounds> bounds; ///< Those of all items, if the diagnosis had to measure them.
    Reasoned<std::string> source;
    Reasoned<Target> target;
    std::vector<Finding> findings; ///< Worst first.
    std::vector<Mismatch> mismatches;
    std::vector<Unchecked> unchecked;
    Action action;
    std::string model;                    ///< The name of the one that it was held to, if any.
    std::vector<std::string> fitsModelIn; ///< The keys of that model's rules that hold.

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
    [[nodiscard]] bool hasFault() const { return !findings.empty() && findings.front().isFault(); }
    [[nodiscard]] bool isWrong() const { return hasFault() || !mismatches.empty(); }
    [[nodiscard]] ReportOutcome outcome() const;
    /// Whether the rule with this key, such as "recipe", does not hold.
    [[nodiscard]] bool misses(std::string_view key) const {
        return std::ranges::count(mismatches, key, &Mismatch::key) > 0;
    }
    /// Whether the recipe, or the channel order, is or may be another than is wanted.
    [[nodiscard]] bool doubtsScaling() const;
    [[nodiscard]] bool doubtsOrder() const;
    [[nodiscard]] bool isUnchecked(std::string_view key) const {
        return std::ranges::count(unchecked, key, &Unchecked::key) > 0;
    }
    /// Records what a rule has made of `key`: that it was judged, or why it could not be.
    void setChecked(std::string_view key);
    void setUnchecked(const std::string& key, const std::string& reason);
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
