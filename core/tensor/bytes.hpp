#pragma once

#include "core/base/index.hpp"

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

namespace ti {

/// Read-only bytes that keep their mapping or buffer alive.
class Bytes {
public:
    Bytes() = default;
    Bytes(std::shared_ptr<const void> owner, const std::byte* data, Index size)
        : m_owner(std::move(owner)), m_data(data), m_size(size) {}

    /// Takes ownership of a vector or string.
    template <class Buffer>
    [[nodiscard]] static Bytes owning(Buffer buffer) {
        const auto owner = std::make_shared<const Buffer>(std::move(buffer));
        return {owner, reinterpret_cast<const std::byte*>(owner->data()),
                static_cast<Index>(owner->size() * sizeof(typename Buffer::value_type))};
    }

    [[nodiscard]] const std::byte* data() const { return m_data; }
    [[nodiscard]] const std::uint8_t* octets() const { return reinterpret_cast<const std::uint8_t*>(m_data); }
    [[nodiscard]] Index size() const { return m_size; }
    [[nodiscard]] std::string_view text() const {
        return {reinterpret_cast<const char*>(m_data), static_cast<std::size_t>(m_size)};
    }
    /// A range of the bytes. Rejects a range that reaches past the end, as happens in a truncated file.
    [[nodiscard]] Bytes slice(Index offset, Index size) const;
    [[nodiscard]] Bytes from(Index offset) const { return slice(offset, m_size - offset); }

private:
    std::shared_ptr<const void> m_owner;
    const std::byte* m_data = nullptr;
    Index m_size = 0;
};

/// Zeroed memory to decode into. Pages are only committed once written, so a header that overstates the size costs no
/// memory.
class Buffer {
public:
    explicit Buffer(Index size);

    [[nodiscard]] std::uint8_t* data() const { return m_data.get(); }
    [[nodiscard]] Index size() const { return m_size; }
    [[nodiscard]] Bytes bytes() const { return {m_data, reinterpret_cast<const std::byte*>(m_data.get()), m_size}; }

private:
    std::shared_ptr<std::uint8_t> m_data;
    Index m_size;
};

/// Arithmetic on sizes read from a file: rejects negative operands and results that do not fit.
[[nodiscard]] Index checkedProduct(Index left, Index right);
[[nodiscard]] Index checkedSum(Index left, Index right);

} // namespace ti
