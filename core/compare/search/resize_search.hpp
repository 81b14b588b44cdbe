#pragma once

#include "core/compare/chain/geometry.hpp"

namespace ti {

/// Proposes the few likeliest exact sizes and filters for an approximate geometry. The caller must verify them. `a` is
/// one channel of the reoriented A, and `b` one channel of B's shared region.
[[nodiscard]] std::vector<op::Resize> proposeResizes(const ImageView& a, const ImageView& b, const Geometry& geometry);

} // namespace ti
