#pragma once

#include "core/compare/chain/geometry.hpp"
#include "core/compare/search/registration.hpp"
#include "core/compare/search/repeated_border.hpp"

namespace ti {

struct GeometryFit {
    Geometry geometry;
    CauseSet causes;
};

/// Converts a registration of the two borderless images into the place of A in `b`. Returns nothing if A falls outside.
/// `source` is either all of A or A without its border. `repeated`, if given, is B's padding.
[[nodiscard]] std::optional<GeometryFit> geometryFrom(const Registration& fit, const Rect& contentA, const Rect& source,
                                                      const ImageView& b,
                                                      const std::optional<RepeatedBorder>& repeated);

} // namespace ti
