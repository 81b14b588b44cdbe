#pragma once

#include "core/base/control.hpp"
#include "core/tensor/bytes.hpp"

#include <string>

namespace ti {

struct ZipMember {
    std::string name;
    Index method = 0;
    Index flags = 0;
    Index checksum = 0;
    Index storedSize = 0;
    Index size = 0;
    Index headerOffset = 0;
};

/// Reads a zip archive in memory. libzip is not used because it does not give the offset of a stored member's data, and
/// a tensor of gigabytes must be used in place rather than copied.
class ZipArchive {
public:
    explicit ZipArchive(Bytes bytes);

    [[nodiscard]] const std::vector<ZipMember>& members() const { return m_members; }
    /// The whole member, with its checksum verified.
    [[nodiscard]] Bytes read(const ZipMember& member, const Control& control) const;
    /// At most `count` bytes from the member's start, unverified.
    [[nodiscard]] Bytes peek(const ZipMember& member, Index count) const;

private:
    Bytes m_bytes;
    std::vector<ZipMember> m_members;
};

[[nodiscard]] bool looksLikeZip(const Bytes& bytes);

} // namespace ti
