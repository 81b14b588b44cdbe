#pragma once

#include "core/meaning/targets/annotations.hpp"

namespace ti {

// Each of these readers returns nothing if the entry holds something else. `frames` has the image size for each part.

[[nodiscard]] std::optional<BoxSet> boxesIn(const LinkedEntry& linked, const std::vector<Sides>& frames,
                                            std::optional<BoxFormat> chosen);
[[nodiscard]] std::optional<KeypointSet> keypointsIn(const LinkedEntry& linked, const std::vector<Sides>& frames);
/// The ids in each part.
[[nodiscard]] std::optional<std::vector<std::vector<Index>>> classIdsIn(const LinkedEntry& linked);
/// The best class of each part, for one-hot, smoothed or mixed labels.
[[nodiscard]] std::optional<std::vector<Index>> bestClassesIn(const LinkedEntry& linked);

/// The number of objects in a part, including padding, if each object takes the last `axesPerObject` axes.
[[nodiscard]] Index objectsIn(const Tensor& part, int axesPerObject);

} // namespace ti
