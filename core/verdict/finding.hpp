#pragma once

#include "core/ops/action.hpp"
#include "core/verdict/catalogue.hpp"
#include "core/verdict/coverage.hpp"
#include "core/verdict/evidence.hpp"

namespace ti {

/// How we know that a finding is true.
enum class FindingBasis : std::uint8_t {
    Fact,     ///< It was observed directly, as a NaN or a broken rule is.
    Verified, ///< Undoing it gives a result that passes a test of its own, such as a smooth image.
    Inferred, ///< The data suggests it.
};

[[nodiscard]] std::string_view nameOf(FindingBasis basis);

/// From this confidence on, an inference counts as proof.
constexpr double kConfidenceOfProof = 0.9;

/// The wording of a finding after "Item 7" and after "Items 1 and 4".
struct Predicate {
    std::string ofOne;
    std::string ofSeveral;
};

/// The evidence of a broken rule: what was expected, and what was found.
struct Mismatch {
    std::string expected;
    std::string got;
    std::string note;
    std::optional<Shape> index; ///< The first offending element.
    /// The tensor is as it should be and only the rule is too coarse, so any other mismatch comes first.
    bool excused = false;
    /// The rule engine fills in the rest.
    Check rule = Check::Missing;
    std::string nameInContract; ///< For a member of a list, this is the list's pattern.
    std::string entry;          ///< The name in the file of the tensor that `index` points into.

    [[nodiscard]] std::string text() const { return "[expected " + expected + " got " + got + "]"; }
};

/// Where the code of a fix goes, relative to the traced line.
enum class FixPlace : std::uint8_t {
    None, ///< The fix has no code.
    Before,
    Instead,
    After,
    Delete,
};

/// Anything that is or may be wrong, whichever source of evidence found it.
struct Finding {
    FindingId id;
    FindingBasis basis = FindingBasis::Inferred;
    std::optional<double> confidence; ///< Of an inference, if it has a calibrated one.
    std::string title; ///< A clause that can stand as a sentence, and hedges a guess: "the axes are scrambled".
    std::optional<Predicate> predicate; ///< Replaces the title where only some items are concerned.
    Evidence evidence;
    Action fix;
    bool undone = false;  ///< Whether the corrected preview undoes it.
    bool routine = false; ///< This case of a risk is common in healthy tensors, whatever its kind's notice.
    /// Tells apart the forms of one finding that need different fixes. Items with the same form share one finding.
    Index form = 0;
    std::vector<Index> items;
    std::vector<Index> channels; ///< Empty if it is about all channels.
    std::optional<Rect> region;  ///< Where to look, in the first of `items`.
    /// The entry that it is about, if that is not the inspected one, or the tensor's name in a contract.
    /// `items` still count the inspected images.
    std::string tensor;
    std::optional<Mismatch> mismatch;
    /// Other checks depend on the user's answer to this finding, so it comes before mismatches and suspicions.
    bool isOpenQuestion = false;
    FixPlace place = FixPlace::None;
    EvidenceSource source = EvidenceSource::Tensor;
    /// In a trace: the step that caused it, and the step in which it was noticed, which may be a later one.
    std::optional<Index> step;
    Index noticedAt = 0;
    bool ignored = false; ///< The user has marked it as intended.

    [[nodiscard]] const FindingKind& kind() const { return kindOf(id); }
    /// A fault needs proof, so this follows from the basis.
    [[nodiscard]] Severity severity() const;
    [[nodiscard]] bool isFault() const { return severity() == Severity::Fault; }
    /// Whether it is a rule that is broken for certain. Reports list these apart from the other findings.
    [[nodiscard]] bool isMismatch() const { return mismatch && isFault(); }
    /// Whether it is common in healthy data.
    [[nodiscard]] bool isRoutine() const { return !isFault() && (routine || kind().notice >= Notice::Routine); }
    /// Whether it keeps the outcome from being clear.
    [[nodiscard]] bool isRaised() const { return !ignored && !isRoutine(); }
    /// Whether it concerns some of `itemCount` items, and not all.
    [[nodiscard]] bool concernsSomeOf(Index itemCount) const { return !items.empty() && std::ssize(items) < itemCount; }

    /// Lowers it to a suspicion, for a caller that knows of an innocent explanation.
    void doubt();

    /// The title and the evidence, as sentences.
    [[nodiscard]] std::string message() const;
    /// ", in item 3", to follow the title within a sentence; empty if it concerns all of `itemCount`.
    [[nodiscard]] std::string where(Index itemCount) const;
    /// The title with its items and no full stop: "Item 7 was standardized twice".
    [[nodiscard]] std::string heading(Index itemCount) const;
};

/// Of a broken rule: "labels classes [expected 0..9 got 10 at [3]]".
[[nodiscard]] std::string mismatchText(const Finding& broken);

} // namespace ti
