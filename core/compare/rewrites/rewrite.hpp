#pragma once

#include "core/compare/cause_kind.hpp"
#include "core/compare/metrics/metrics.hpp"
#include "core/diagnose/inspection.hpp"

/// Causes that concern a tensor as a whole, at any rank, where a chain works image by image.
namespace ti {

/// A proposal, which counts only once its result has been compared with B.
struct Rewrite {
    CauseId cause;
    /// A with the cause applied, in B's shape. Absent if the search has already seen, in every element, that this is B.
    std::optional<Tensor> ofA;
    Pipeline undo;       ///< For B. Empty if it cannot be written down.
    std::string message; ///< What was found, as a sentence.
    /// Words that say more than those of its cause, or else empty: one completes "B is A ...", and one says what to do.
    std::string phrase;
    std::string advice;
    double rounding = 0; ///< How far float32 arithmetic may have moved B from `ofA`, whatever the tolerance.
};

/// B's axes, or its memory, are in another order than A's. The likeliest few.
[[nodiscard]] std::vector<Rewrite> proposeAxisOrders(const Inspection& a, const Inspection& b);

enum class Slices : std::uint8_t { ItemsAndChannels, Others };

/// B has A's slices along one axis, in another order.
[[nodiscard]] std::vector<Rewrite> proposeSliceOrders(const Inspection& a, const Inspection& b, Slices which,
                                                      const Control& control);

/// B has the very elements of A, in some order.
[[nodiscard]] std::vector<Rewrite> proposeAnyOrder(const Inspection& a, const Inspection& b, const Control& control);

/// Each value of A has become one value of B. Values must recur to show that, unless a line is known to fit them.
[[nodiscard]] std::vector<Rewrite> proposeLookup(const Inspection& a, const Inspection& b, bool fitsALine,
                                                 const Control& control);

/// B's ids are A's with one number added, except for a few that mark what is to be ignored.
[[nodiscard]] std::vector<Rewrite> proposeIdShift(const Inspection& a, const Inspection& b, const Control& control);

/// B holds A's boxes in another form, or in the other unit.
[[nodiscard]] std::vector<Rewrite> proposeBoxFormat(const Inspection& a, const Inspection& b);

/// B holds A's keypoints with left and right exchanged, or x and y, or both.
[[nodiscard]] std::vector<Rewrite> proposeKeypointSwap(const Inspection& a, const Inspection& b, Tolerance tolerance);

} // namespace ti
