#pragma once

#include "core/meaning/targets/annotations.hpp"

namespace ti {

// Each of these gives nothing if the tie's parts are not what it reads. `frames` has one for each part.

[[nodiscard]] std::optional<BoxSet> boxesIn(const LinkedEntry& linked, const std::vector<Sides>& frames,
                                            std::optional<BoxFormat> chosen);
[[nodiscard]] std::optional<KeypointSet> keypointsIn(const LinkedEntry& linked, const std::vector<Sides>& frames);
/// The ids in each part.
[[nodiscard]] std::optional<std::vector<std::vector<Index>>> classIdsIn(const LinkedEntry& linked);
/// The best class of each part, for one-hot, smoothed or mixed labels.
[[nodiscard]] std::optional<std::vector<Index>> bestClassesIn(const LinkedEntry& linked);

/// How many objects a part has rows for, padding included, if each takes its last `axesEach` axes.
[[nodiscard]] Index objectsIn(const Tensor& part, int axesEach);

} // namespace ti
