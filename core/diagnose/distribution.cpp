#include "core/diagnose/distribution.hpp"

namespace ti {
namespace {

/// The distance between the values that a channel can have; 0 if they are on no grid.
double gridStepOf(const Inspection& inspection, Index channel) {
    if (!isFloat(inspection.tensor.dtype()))
        return 1;
    const auto& fit = inspection.recipe();
    const bool onGrid = fit && fit->exact && inspection.harmTo({Harm::Axes, Harm::Bytes}) == nullptr;
    return onGrid ? 1 / fit->stored().deviationOf(channel) : 0;
}

} // namespace

Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part,
                            const Control& control) {
    // One bin for each 8-bit level, and one to spare for an end that rounding has moved.
    constexpr Index kMostBins = 257;
    const Statistics statistics =
        part ? scan(*part, control.silent()) : Statistics{inspection.statistics.all, inspection.statistics.channels};
    Distribution distribution;
    const bool pool = std::ssize(statistics.channels) > kMostColourChannels || inspection.layout() == Layout::None ||
                      statistics.channels.empty();
    distribution.moments = pool ? std::vector{statistics.all} : statistics.channels;
    for (Index c = 0; c < std::ssize(distribution.moments); ++c)
        distribution.histograms.push_back(
            Histogram::over(distribution.moments[c], gridStepOf(inspection, c), kMostBins));
    countInto(distribution.histograms, part.value_or(inspection.view), control);
    return distribution;
}

} // namespace ti
