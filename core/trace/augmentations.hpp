#pragma once

#include "core/trace/recording.hpp"

namespace ti {

/// Whether a step depends on random numbers, or is a library's transform that does more than prepare the image.
[[nodiscard]] bool isAugmentation(const RecordedStep& step);
/// Whether a step is a library's transform that puts the channels in a random order.
[[nodiscard]] bool shufflesChannels(const RecordedStep& step);

} // namespace ti
