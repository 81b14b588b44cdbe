#pragma once

#include "core/compare/chain/geometry.hpp"

namespace ti {

/// Turns an approximate geometry into whole sizes and a filter: the likeliest few, still to be verified in full.
/// `a` and `b` are one channel each, of the turned A and of B's shared region.
[[nodiscard]] std::vector<op::Resize> proposeResizes(const ImageView& a, const ImageView& b, const Geometry& geometry);

} // namespace ti
