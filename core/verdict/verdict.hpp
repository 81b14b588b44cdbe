#pragma once

#include "core/verdict/finding.hpp"

#include <set>

namespace ti {

/// From the worst to the best.
enum class Outcome : std::uint8_t {
    Fault,   ///< There is a fault or a mismatch.
    Suspect, ///< There is something that healthy pipelines rarely give, whether or not its cause is known.
    Unknown, ///< Nothing could be judged.
    Clear,   ///< Nothing was found in what could be checked.
};

[[nodiscard]] std::string_view nameOf(Outcome outcome);

/// Whether `tinspect report` exits with 0, and a Python `Report` is `ok`.
[[nodiscard]] constexpr bool isOk(Outcome outcome) {
    return outcome == Outcome::Clear || outcome == Outcome::Suspect;
}

/// The findings that the user has marked as intended.
using IgnoredIds = std::set<FindingId>;

/// The judgement of one tensor, sample or trace. Each source of evidence appends findings and coverage, and `resolve`
/// then puts them in order and chooses the action.
struct Verdict {
    std::vector<Finding> findings; ///< Once resolved, the worst is first and the ignored ones are last.
    Coverage coverage;
    IgnoredIds ignoredIds;
    /// What a model or a contract suggests doing if nothing is wrong.
    std::optional<Action> actionIfClear;
    Action action; ///< The one thing to do next.

    [[nodiscard]] Outcome outcome() const;
    /// The finding that the headline is about; null if none is raised. The verdict must have been resolved.
    [[nodiscard]] const Finding* leading() const;
    /// The first finding with this id; null if there is none.
    [[nodiscard]] const Finding* find(FindingId id) const;
    /// Whether the rule is broken for certain, even if that is ignored.
    [[nodiscard]] bool breaks(Check rule) const;
};

} // namespace ti
