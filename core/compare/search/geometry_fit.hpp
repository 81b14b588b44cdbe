#pragma once

#include "core/compare/chain/geometry.hpp"
#include "core/compare/search/registration.hpp"

namespace ti {

struct GeometryFit {
    Geometry geometry;
    CauseSet causes;
};

/// From a fit between the two pictures' contents to where A lands in `b`; nothing if it lands outside.
/// `source` is A, or its content alone.
[[nodiscard]] std::optional<GeometryFit> layOut(const Registration& fit, const Rect& contentA, const Rect& source,
                                                const ImageView& b);

} // namespace ti
