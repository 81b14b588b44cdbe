#pragma once

#include "core/base/error.hpp"
#include "core/tensor/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace ti {

/// A cursor that rejects every read past the end, so that parsers need no bounds checks of their own.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes, Index position = 0, bool bigEndian = false)
        : m_bytes(std::move(bytes)), m_bigEndian(bigEndian) {
        seek(position);
    }

    [[nodiscard]] Index position() const { return m_position; }
    [[nodiscard]] Index remaining() const { return m_bytes.size() - m_position; }
    [[nodiscard]] std::string_view rest() const { return m_bytes.text().substr(m_position); }

    void seek(Index position) {
        if (position < 0 || position > m_bytes.size())
            reject("cut short or damaged: it points to byte {} of {}", position, m_bytes.size());
        m_position = position;
    }

    void skip(Index count) {
        if (count < 0 || count > remaining())
            reject("cut short: expected {} bytes at offset {}, found {}", count, m_position, remaining());
        m_position += count;
    }

    Bytes take(Index count) {
        skip(count);
        return m_bytes.slice(m_position - count, count);
    }

    template <class Number>
    Number read() {
        std::array<std::byte, sizeof(Number)> raw{};
        skip(sizeof(Number));
        std::memcpy(raw.data(), m_bytes.data() + m_position - sizeof(Number), sizeof(Number));
        if (m_bigEndian)
            std::reverse(raw.begin(), raw.end());
        return std::bit_cast<Number>(raw);
    }

    Index u8() { return read<std::uint8_t>(); }
    Index u16() { return read<std::uint16_t>(); }
    Index u32() { return read<std::uint32_t>(); }
    Index i64() { return read<std::int64_t>(); }

    /// Reads up to the next line break, and skips the break.
    Bytes line() {
        const Bytes text = take(static_cast<Index>(std::min(rest().find('\n'), rest().size())));
        skip(1);
        return text;
    }

private:
    Bytes m_bytes;
    Index m_position = 0;
    bool m_bigEndian;
};

} // namespace ti
