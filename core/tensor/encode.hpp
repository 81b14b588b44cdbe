#pragma once

#include "core/tensor/dtype.hpp"

namespace ti {

/// `value` after a cast as NumPy does it: floats round and overflow, integers drop the fraction and wrap.
[[nodiscard]] double castTo(DType dtype, double value);

/// Casts the values, and stores them packed and little-endian.
void writeElements(DType dtype, std::span<const double> values, std::uint8_t* out);

} // namespace ti
