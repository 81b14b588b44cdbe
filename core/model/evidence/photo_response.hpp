#pragma once

#include "core/model/stem.hpp"

namespace ti {

/// How a filter responds to ordinary photos in 0..255 units.
struct PhotoResponse {
    double variance = 0;
    /// The share of the variance that comes from the brightness of smooth areas: near 1 for a blur filter, and 0 for an
    /// edge filter.
    double smoothShare = 0;
};

[[nodiscard]] std::vector<PhotoResponse> responsesToPhotos(const Stem& stem);

} // namespace ti
