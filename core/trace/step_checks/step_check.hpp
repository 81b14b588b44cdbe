#pragma once

#include "core/trace/trace.hpp"

/// Mistakes that show for certain between a step and the one before, and often not in either alone.
namespace ti {

/// Both have their values.
using StepCheck = std::optional<Problem> (*)(const Step& before, const Step& after);

[[nodiscard]] std::optional<Problem> findWrongReshape(const Step& before, const Step& after);
[[nodiscard]] std::optional<Problem> findExchangedSides(const Step& before, const Step& after);
[[nodiscard]] std::optional<Problem> findTruncation(const Step& before, const Step& after);
[[nodiscard]] std::optional<Problem> findOverflow(const Step& before, const Step& after);
[[nodiscard]] std::optional<Problem> findClamp(const Step& before, const Step& after);
[[nodiscard]] std::optional<Problem> findBlendedIds(const Step& before, const Step& after);

/// The first that finds something counts, so one that looks like a later one comes before it.
inline constexpr std::array<StepCheck, 6> kStepChecks{findWrongReshape, findExchangedSides, findTruncation,
                                                      findOverflow,     findClamp,          findBlendedIds};

/// The transpose that a step should have been, with the batch axis if the step adds one.
[[nodiscard]] Pipeline movingChannels(const Inspection& before, const Inspection& after);

/// One value before a step and after it.
struct ValuePair {
    double before;
    double after;
};

/// For each colour channel of the first item, its finite values at some thousands of places, sorted by what they were
/// before. Empty unless the two are of one size.
[[nodiscard]] std::vector<std::vector<ValuePair>> valuePairsOf(const Step& before, const Step& after);

} // namespace ti
