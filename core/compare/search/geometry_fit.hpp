#pragma once

#include "core/compare/chain/geometry.hpp"
#include "core/compare/search/registration.hpp"
#include "core/compare/search/repeated_border.hpp"

namespace ti {

struct GeometryFit {
    Geometry geometry;
    CauseSet causes;
};

/// From a fit between the two images' contents to where A lands in `b`; nothing if it lands outside.
/// `source` is A, or its content alone. `repeated` is taken for B's padding, if it is given.
[[nodiscard]] std::optional<GeometryFit> layOut(const Registration& fit, const Rect& contentA, const Rect& source,
                                                const ImageView& b, const std::optional<RepeatedBorder>& repeated);

} // namespace ti
