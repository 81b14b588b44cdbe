#pragma once

#include "core/tensor/dtype.hpp"

#include <cstddef>
#include <span>

namespace ti {

/// How one element is stored.
struct Encoding {
    DType dtype = DType::UInt8;
    bool swapped = false; ///< Big-endian. The host is little-endian, which the build asserts.

    bool operator==(const Encoding&) const = default;
};

[[nodiscard]] double readElement(Encoding encoding, const std::byte* at);

/// Decodes `out.size()` elements that lie `stride` bytes apart. No alignment is needed.
void readElements(Encoding encoding, const std::byte* first, Index stride, std::span<float> out);
void readElements(Encoding encoding, const std::byte* first, Index stride, std::span<double> out);

/// Decodes the elements at `base + offsets[i]`.
void gatherElements(Encoding encoding, const std::byte* base, std::span<const Index> offsets, double* out);

} // namespace ti
