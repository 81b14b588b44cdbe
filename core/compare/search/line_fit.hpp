#pragma once

#include "core/ops/values/rescale.hpp"
#include "core/stats/moments.hpp"

/// Straight lines through the bulk of some pairs. The worst tenth is left out, so that a changed patch does not tilt
/// them.
namespace ti {

using Column = std::vector<double>;

struct Line {
    Affine affine;
    double rms = kInfinity;
};

[[nodiscard]] Line fitLine(const Column& x, const Column& y);
/// What a given line leaves of the bulk.
[[nodiscard]] double bulkRmsOf(const Column& x, const Column& y, const Affine& line);

} // namespace ti
