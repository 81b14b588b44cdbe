#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// Planar memory that is read as interleaved shows the image nine times, nearly grey. That survives a resize and a
/// crop, after which no reading of the memory is smooth any more.
struct TiledCopies {
    Index across; ///< The pixels from one copy to the next.
    Index down;
};

[[nodiscard]] std::optional<TiledCopies> findTiledCopies(const ImageView& item);

} // namespace ti
