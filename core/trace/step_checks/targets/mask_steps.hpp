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

/// Whether the step holds class ids below 255, which a division by 255 takes to less than 1.
[[nodiscard]] inline bool holdsSmallIds(const Step& step) {
    const std::optional<LabelMap>& labels = step.inspection->meaning.values.labels;
    return labels && labels->edgeIds <= labels->regionIds &&
           std::ranges::any_of(labels->counts,
                               [](const LabelCount& label) { return label.id > 0 && label.id < kWhite / 4; });
}

} // namespace ti
