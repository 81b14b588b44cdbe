#pragma once

#include "core/trace/trace.hpp"

namespace ti {

/// The steps, with their values, of each one-channel target that a sample holds beside its image.
[[nodiscard]] inline std::vector<std::vector<const Step*>> pathsOfMasks(const Trace& trace) {
    std::vector<std::vector<const Step*>> paths;
    for (const TracedSample& sample : trace.samples) {
        for (const TargetFit& fit : sample.targets) {
            const InspectionPtr& held = trace.steps[fit.target].inspection;
            if (!held || held->view.channels() != 1)
                continue;
            std::vector<const Step*>& path = paths.emplace_back();
            for (const Index step : trace.pathTo(fit.target))
                if (trace.steps[step].inspection)
                    path.push_back(&trace.steps[step]);
        }
    }
    return paths;
}

[[nodiscard]] inline double largestValueOf(const Step& step) {
    return step.inspection->statistics.all.max;
}

/// The largest id of a mask apart from 255, which marks what is left out. It is 0 if the step holds no ids.
[[nodiscard]] inline double largestClassOf(const Step& step) {
    const auto labels =
        step.kind == Kind::Labels ? countLabels(step.inspection->view, step.inspection->statistics, {}) : std::nullopt;
    double largest = 0;
    if (labels && labels->edgeIds <= labels->regionIds)
        for (const LabelCount& label : labels->counts)
            largest = label.id < kWhite ? static_cast<double>(label.id) : largest;
    return largest;
}

/// Whether the step holds small class ids, which a division by 255 takes to nearly 0.
[[nodiscard]] inline bool holdsSmallIds(const Step& step) {
    const double largest = largestClassOf(step);
    return largest > 0 && largest < kWhite * 3 / 4;
}

} // namespace ti
