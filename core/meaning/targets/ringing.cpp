#include "core/meaning/targets/ringing.hpp"

#include "core/meaning/recipes/scaling.hpp"

#include <cmath>

namespace ti {
namespace {

/// Some rows of some of the planes, one after another.
std::vector<double> sampleRows(std::span<const ImageView> planes) {
    constexpr Index kRows = 128;
    std::vector<double> values;
    for (Index number = 0; number < kRows; ++number) {
        const ImageView& plane = planes[number % planes.size()];
        values.resize(values.size() + plane.width());
        plane.readRow(0, spread(number, kRows, plane.height()), 0, std::span(values).last(plane.width()));
    }
    return values;
}

} // namespace

bool hasJpegRinging(std::span<const ImageView> planes) {
    // At a quality of 30 most ripples stay within this many levels.
    constexpr double kLargestRipple = 72;
    constexpr double kRounding = 0.1; // That of float16, in levels.
    constexpr Index kFewestRipples = 24;
    std::vector<double> levels = sampleRows(planes);
    const double unit = std::ranges::max(levels) <= 1 ? kWhite : 1;
    for (double& level : levels)
        level *= unit;
    if (std::ranges::count(levels, 0) == 0 || std::ranges::count(levels, kWhite) == 0)
        return false;
    Index pure = 0;
    Index ramps = 0;
    Index ripples = 0;
    for (std::size_t at = 1; at + 1 < levels.size(); ++at) {
        const double level = levels[at];
        if (!(std::abs(level - std::round(level)) < kRounding))
            return false;
        const double error = std::min(level, kWhite - level);
        const bool isPeak = (level - levels[at - 1]) * (level - levels[at + 1]) > 0;
        pure += error == 0 ? 1 : 0;
        ramps += error > kLargestRipple ? 1 : 0;
        ripples += error > 0 && error <= kLargestRipple && isPeak ? 1 : 0;
    }
    const Index impure = std::ssize(levels) - pure;
    return pure > impure && ripples >= kFewestRipples && 5 * ripples > impure && 10 * ramps < impure;
}

} // namespace ti
