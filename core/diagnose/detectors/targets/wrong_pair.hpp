#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

struct ImageWithMask {
    ImageView image;
    ImageView ids;
};

/// A mask that follows the edges of another image, and not those of its own.
struct StrayMask {
    Index mask = 0;
    Index image = 0;
};

/// Empty unless there are more of them than chance gives.
[[nodiscard]] std::vector<StrayMask> findStrayMasks(const std::vector<ImageWithMask>& pairs);

} // namespace ti
