#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/rules/check_result.hpp"

namespace ti::ui {

/// How something turned out. Each has a shape as well as a colour.
enum class Tone : std::uint8_t { Neutral, Good, Unchecked, Suspect, Fault };

[[nodiscard]] constexpr Tone toneOf(Outcome outcome) {
    constexpr std::array kTones{Tone::Fault, Tone::Suspect, Tone::Unchecked, Tone::Good};
    return kTones[static_cast<std::size_t>(outcome)];
}

[[nodiscard]] constexpr Tone toneOf(std::optional<CheckStatus> status) {
    constexpr std::array kTones{Tone::Good, Tone::Fault, Tone::Unchecked};
    return status ? kTones[static_cast<std::size_t>(*status)] : Tone::Neutral;
}

[[nodiscard]] inline Tone toneOf(const Finding& finding) {
    if (!finding.isRaised())
        return Tone::Neutral;
    return finding.isFault() ? Tone::Fault : Tone::Suspect;
}

/// For those who cannot see the mark.
[[nodiscard]] constexpr const char* wordFor(Tone tone) {
    constexpr std::array kWords{"", "good", "not checked", "suspect", "fault"};
    return kWords[static_cast<std::size_t>(tone)];
}

} // namespace ti::ui
