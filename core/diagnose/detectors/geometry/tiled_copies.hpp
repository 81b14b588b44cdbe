#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// Planar memory that is read as interleaved shows nine nearly grey copies of the image. The copies survive a resize or
/// a crop, after which no memory order gives a smooth image any more.
struct TiledCopies {
    Index across; ///< The pixels from one copy to the next.
    Index down;
};

[[nodiscard]] std::optional<TiledCopies> findTiledCopies(const ImageView& item);

} // namespace ti
