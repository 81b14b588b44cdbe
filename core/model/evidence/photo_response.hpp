#pragma once

#include "core/model/stem.hpp"

namespace ti {

/// How a filter responds to ordinary photos in 0..255 units.
struct PhotoResponse {
    double variance = 0;
    /// The part of that which is due to the brightness of smooth areas: near 1 for a blur, and 0 for an edge.
    double smoothShare = 0;
};

[[nodiscard]] std::vector<PhotoResponse> responsesToPhotos(const Stem& stem);

/// Of at least one value.
[[nodiscard]] double medianOf(std::vector<double> values);

} // namespace ti
