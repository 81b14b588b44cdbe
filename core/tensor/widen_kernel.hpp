#pragma once

#include "core/tensor/dtype.hpp"

#include <cstddef>
#include <span>

namespace ti {

/// Converts packed little-endian elements in whole SIMD vectors, and returns how many elements it converted. The caller
/// converts the rest, which is all of them for a type with no SIMD path.
[[nodiscard]] Index widenToFloat(DType dtype, const std::byte* first, std::span<float> out);

} // namespace ti
