#pragma once

#include "core/compare/cause_kind.hpp"
#include "core/compare/metrics/metrics.hpp"
#include "core/diagnose/inspection.hpp"

/// Rewrites are causes that apply to a whole tensor of any rank, whereas a chain works image by image.
namespace ti {

/// A proposed cause, which is accepted only once its result has been compared with B.
struct Rewrite {
    CauseId cause;
    /// A with the cause applied, in B's shape. Absent if the search has already verified every element against B.
    std::optional<Tensor> ofA;
    Pipeline undo;       ///< Code that undoes the cause in B. Empty if there is none.
    std::string message; ///< What was found, as a sentence.
    /// More specific wording than the cause's default, or empty. `phrase` completes "B is A ...".
    std::string phrase;
    std::string advice;
    double rounding = 0; ///< The float32 error to allow between B and `ofA`, even if the tolerance is tighter.
};

/// Proposes the few likeliest transpositions and reshapes that turn A into B.
[[nodiscard]] std::vector<Rewrite> proposeAxisOrders(const Inspection& a, const Inspection& b);

enum class Slices : std::uint8_t { ItemsAndChannels, Others };

/// Proposes that B has A's slices along one axis, in a different order.
[[nodiscard]] std::vector<Rewrite> proposeSliceOrders(const Inspection& a, const Inspection& b, Slices which,
                                                      const Control& control);

/// Proposes that B has the same elements as A, in any order.
[[nodiscard]] std::vector<Rewrite> proposeAnyOrder(const Inspection& a, const Inspection& b, const Control& control);

/// Proposes that B is a lookup table applied to A. Values must repeat to show that, unless `fitsALine` says that a gain
/// and an offset are already known to fit.
[[nodiscard]] std::vector<Rewrite> proposeLookup(const Inspection& a, const Inspection& b, bool fitsALine,
                                                 const Control& control);

/// Proposes that B's class ids are A's plus a constant, except for a few such as the ignore index.
[[nodiscard]] std::vector<Rewrite> proposeIdShift(const Inspection& a, const Inspection& b, const Control& control);

/// Proposes that B holds A's boxes in a different form, or normalized instead of in pixels, or the reverse.
[[nodiscard]] std::vector<Rewrite> proposeBoxFormat(const Inspection& a, const Inspection& b);

/// Proposes that B holds A's keypoints with left and right exchanged, or x and y, or both.
[[nodiscard]] std::vector<Rewrite> proposeKeypointSwap(const Inspection& a, const Inspection& b, Tolerance tolerance);

} // namespace ti
