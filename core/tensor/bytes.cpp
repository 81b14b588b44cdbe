#include "core/tensor/bytes.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <cstdlib>

namespace ti {
namespace {

/// 256 TiB is larger than any file, and small enough that sums and small multiples of sizes cannot overflow.
constexpr Index kLargestSize = Index{1} << 48;

} // namespace

Bytes Bytes::slice(Index offset, Index size) const {
    if (offset < 0 || offset > m_size)
        reject("cut short or damaged: it points to byte {} of {}", offset, m_size);
    if (size < 0 || size > m_size - offset)
        reject("cut short: expected {} bytes at offset {}, found {}", size, offset, m_size - offset);
    return {m_owner, m_data + offset, size};
}

Buffer::Buffer(Index size)
    : m_data(static_cast<std::uint8_t*>(std::calloc(std::max<Index>(size, 1), 1)), std::free), m_size(size) {
    if (!m_data)
        reject("not enough memory for {} bytes", size);
}

Index checkedProduct(Index left, Index right) {
    if (left < 0 || right < 0 || (right != 0 && left > kLargestSize / right))
        reject("impossible size: {} times {}", left, right);
    return left * right;
}

Index checkedSum(Index left, Index right) {
    if (left < 0 || right < 0 || left > kLargestSize - right)
        reject("impossible size: {} plus {}", left, right);
    return left + right;
}

} // namespace ti
