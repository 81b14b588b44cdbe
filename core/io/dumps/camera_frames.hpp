#pragma once

#include "core/io/dumps/frame_layout.hpp"

namespace ti {

/// Converts to RGB by BT.601. Several frames become a batch. The notes say what was assumed.
[[nodiscard]] Tensor readCameraFrames(const Bytes& data, const FrameLayout& layout, bool fullRange);

/// Whether the luma is clearly outside 16..235, which does not happen in limited-range video.
[[nodiscard]] bool usesFullRange(const Bytes& data, const FrameLayout& layout);

} // namespace ti
