#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/rules/check_result.hpp"

namespace ti::ui {

/// How something turned out. Each has a shape as well as a colour.
enum class Tone : std::uint8_t { Neutral, Good, Unchecked, Suspect, Fault };

[[nodiscard]] constexpr Tone toneOf(ReportOutcome outcome) {
    if (outcome == ReportOutcome::Fault)
        return Tone::Fault;
    return outcome == ReportOutcome::Suspect ? Tone::Suspect : Tone::Good;
}

[[nodiscard]] constexpr Tone toneOf(Outcome outcome) {
    if (outcome == Outcome::Fail)
        return Tone::Fault;
    return outcome == Outcome::Unchecked ? Tone::Unchecked : Tone::Good;
}

[[nodiscard]] inline Tone toneOf(const Finding& finding) {
    if (finding.isFault())
        return Tone::Fault;
    return finding.isRaised() ? Tone::Suspect : Tone::Neutral;
}

/// For those who cannot see the mark.
[[nodiscard]] constexpr const char* wordFor(Tone tone) {
    constexpr std::array kWords{"", "good", "not checked", "suspect", "fault"};
    return kWords[static_cast<std::size_t>(tone)];
}

} // namespace ti::ui
