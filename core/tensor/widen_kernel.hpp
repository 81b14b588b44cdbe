#pragma once

#include "core/tensor/dtype.hpp"

#include <cstddef>
#include <span>

namespace ti {

/// Converts whole vectors of packed little-endian elements, and returns how many elements it did.
/// The caller converts the rest, which is everything for a type that has no vector path.
[[nodiscard]] Index widenToFloat(DType dtype, const std::byte* first, std::span<float> out);

} // namespace ti
