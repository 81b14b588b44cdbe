#include "core/verdict/verdict.hpp"

namespace ti {

std::string_view nameOf(Outcome outcome) {
    constexpr std::array<std::string_view, 4> kNames{"fault", "suspect", "unknown", "clear"};
    return kNames[static_cast<std::size_t>(outcome)];
}

Outcome Verdict::outcome() const {
    if (const Finding* worst = leading())
        return worst->isFault() ? Outcome::Fault : Outcome::Suspect;
    return coverage.hasPassed(Check::Values) ? Outcome::Clear : Outcome::Unknown;
}

const Finding* Verdict::leading() const {
    return !findings.empty() && findings.front().isRaised() ? &findings.front() : nullptr;
}

const Finding* Verdict::find(FindingId id) const {
    const auto found = std::ranges::find(findings, id, &Finding::id);
    return found == findings.end() ? nullptr : &*found;
}

bool Verdict::breaks(Check rule) const {
    return std::ranges::any_of(findings,
                               [&](const Finding& one) { return one.isMismatch() && one.mismatch->rule == rule; });
}

} // namespace ti
