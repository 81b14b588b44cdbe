#pragma once

#include "core/diagnose/catalogue.hpp"
#include "core/diagnose/evidence.hpp"
#include "core/ops/action.hpp"

namespace ti {

/// A fault is something that no healthy pipeline produces. A risk may be intended.
enum class Severity : std::uint8_t { Fault, Risk };

[[nodiscard]] inline std::string_view nameOf(Severity severity) {
    return severity == Severity::Fault ? "fault" : "risk";
}

/// What is said of the items that a finding concerns, to follow "Item 7" or "Items 1 and 4".
struct Predicate {
    std::string ofOne;
    std::string ofSeveral;
};

struct Finding {
    FindingId id;
    Severity severity = Severity::Risk;
    std::string title; ///< A clause that can stand as a sentence, and hedges a guess: "the axes are scrambled".
    std::optional<Predicate> predicate; ///< Replaces the title where only some items are concerned.
    Evidence evidence;
    Action fix;
    bool undone = false;  ///< Whether the corrected preview undoes it.
    bool routine = false; ///< This case of a risk is common in healthy tensors, whatever its kind's notice.
    /// Tells apart the forms of one finding that need different fixes. Items with the same form share one finding.
    Index form = 0;
    std::vector<Index> items;
    std::vector<Index> channels; ///< Those that it is about, if not all.
    std::optional<Rect> region;  ///< Where to look, in the first of `items`.
    /// The entry that it is about, if that is not the inspected one. `items` are still the inspected images.
    std::string tensor;

    [[nodiscard]] const FindingKind& kind() const { return kindOf(id); }
    [[nodiscard]] bool isFault() const { return severity == Severity::Fault; }
    /// Whether it keeps the outcome from being clear.
    [[nodiscard]] bool isRaised() const { return isFault() || (kind().notice < Notice::Routine && !routine); }
    /// Whether it concerns some of `itemCount` items, and not all.
    [[nodiscard]] bool concernsSomeOf(Index itemCount) const { return !items.empty() && std::ssize(items) < itemCount; }
    /// The title and the evidence, as sentences.
    [[nodiscard]] std::string message() const;
    /// ", in item 3", to follow the title within a sentence; empty if it concerns all of `itemCount`.
    [[nodiscard]] std::string where(Index itemCount) const;
    /// The title with its items and no full stop: "Item 7 was standardized twice".
    [[nodiscard]] std::string heading(Index itemCount) const;
    /// The same as a sentence.
    [[nodiscard]] std::string headline(Index itemCount) const { return heading(itemCount) + "."; }
};

/// Worst first, and otherwise in the order given.
void sortFindings(std::vector<Finding>& findings);

} // namespace ti
