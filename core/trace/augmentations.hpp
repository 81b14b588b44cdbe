#pragma once

#include "core/trace/recording.hpp"

namespace ti {

/// Whether a step's name says that it changes the image on purpose, so that what it does is no fault.
[[nodiscard]] bool isAugmentation(const RecordedStep& step);
/// Whether a step's name says that it puts the channels in a random order.
[[nodiscard]] bool shufflesChannels(const RecordedStep& step);

} // namespace ti
