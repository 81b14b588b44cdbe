#pragma once

#include "core/ops/values/rescale.hpp"
#include "core/stats/moments.hpp"

/// Robust linear regression. The worst tenth of the pairs is left out, so that a changed patch does not tilt the line.
namespace ti {

using Column = std::vector<double>;

struct Line {
    Affine affine;
    double rms = kInfinity;
};

[[nodiscard]] Line fitLine(const Column& x, const Column& y);
/// The RMS error of a given line, without the worst tenth of the pairs.
[[nodiscard]] double inlierRmsOf(const Column& x, const Column& y, const Affine& line);

} // namespace ti
