#include "core/io/containers/zip.hpp"

#include "core/base/limits.hpp"
#include "core/base/printable.hpp"
#include "core/io/byte_reader.hpp"
#include "core/io/entry.hpp"

#include <libdeflate.h>
#define ZLIB_CONST
#include <limits>
#include <zlib.h>

namespace ti {
namespace {

constexpr Index kStored = 0;
constexpr Index kDeflated = 8;
constexpr Index kSeeZip64 = 0xFFFFFFFF;
constexpr std::string_view kEndRecord = "PK\5\6";

void expectSignature(ByteReader& reader, std::string_view signature) {
    if (reader.take(4).text() != signature)
        reject("damaged zip archive: no record at byte {}", reader.position() - 4);
}

struct Directory {
    Index count;
    Index offset;
};

Directory findDirectory(const Bytes& bytes) {
    constexpr Index kLongestEndRecord = 22 + 0xFFFF;
    constexpr Index kLocatorSize = 20;
    const Index tail = std::max<Index>(bytes.size() - kLongestEndRecord, 0);
    const std::size_t found = bytes.text().substr(tail).rfind(kEndRecord);
    if (found == std::string_view::npos)
        reject("cut short: the zip archive has no directory at its end");
    const Index end = tail + static_cast<Index>(found);
    if (end >= kLocatorSize && bytes.text().substr(end - kLocatorSize).starts_with("PK\6\7")) {
        ByteReader reader(bytes, ByteReader(bytes, end - kLocatorSize + 8).i64());
        expectSignature(reader, "PK\6\6");
        reader.skip(28);
        const Index count = reader.i64();
        reader.skip(8);
        return {count, reader.i64()};
    }
    ByteReader reader(bytes, end + 10);
    const Index count = reader.u16();
    reader.skip(4);
    return {count, reader.u32()};
}

ZipMember readDirectoryRecord(ByteReader& reader) {
    ZipMember member;
    expectSignature(reader, "PK\1\2");
    reader.skip(4);
    member.flags = reader.u16();
    member.method = reader.u16();
    reader.skip(4);
    member.checksum = reader.u32();
    member.storedSize = reader.u32();
    member.size = reader.u32();
    const Index nameLength = reader.u16();
    const Index extraLength = reader.u16();
    const Index commentLength = reader.u16();
    reader.skip(8);
    member.headerOffset = reader.u32();
    member.name = reader.take(nameLength).text();
    for (ByteReader extras(reader.take(extraLength)); extras.remaining() >= 4;) {
        const bool zip64 = extras.u16() == 1;
        ByteReader field(extras.take(extras.u16()));
        for (Index* value : {&member.size, &member.storedSize, &member.headerOffset})
            if (zip64 && *value == kSeeZip64)
                *value = checkedSum(field.i64(), 0);
    }
    reader.skip(commentLength);
    return member;
}

Bytes storedBytes(const Bytes& archive, const ZipMember& member) {
    if (member.flags % 2 == 1)
        reject("the zip member is encrypted");
    if (member.method != kStored && member.method != kDeflated)
        reject("zip compression method {} is not read; stored and deflated members are", member.method);
    ByteReader reader(archive, member.headerOffset);
    expectSignature(reader, "PK\3\4");
    reader.skip(22);
    const Index nameLength = reader.u16();
    reader.skip(nameLength + reader.u16());
    return reader.take(member.storedSize);
}

/// How many bytes are processed between two checks for cancellation. They take some tens of milliseconds.
constexpr Index kStepBytes = 16 << 20;

[[noreturn]] void rejectAsDamaged() {
    reject("damaged: its compressed data cannot be inflated");
}

/// Inflates with zlib, which unlike libdeflate can stop part way.
class Inflater {
public:
    explicit Inflater(Bytes stored) : m_stored(std::move(stored)) {
        if (inflateInit2(&m_stream, -MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
        m_stream.next_in = m_stored.octets();
    }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&m_stream); }

    /// Returns how many bytes it wrote, which is `count` unless the data ends first.
    Index fill(std::uint8_t* out, Index count) {
        const Index unread = m_stored.octets() + m_stored.size() - m_stream.next_in;
        m_stream.avail_in = static_cast<uInt>(std::min<Index>(unread, std::numeric_limits<uInt>::max()));
        m_stream.next_out = out;
        m_stream.avail_out = static_cast<uInt>(count);
        if (const int status = inflate(&m_stream, Z_SYNC_FLUSH); status != Z_OK && status != Z_STREAM_END)
            rejectAsDamaged();
        return count - m_stream.avail_out;
    }

private:
    Bytes m_stored;
    z_stream m_stream{};
};

void inflateInSteps(const Bytes& stored, const Buffer& buffer, const Control& control) {
    Inflater inflater(stored);
    for (Index done = 0; done < buffer.size(); done += kStepBytes) {
        control.checkpoint(done, buffer.size());
        const Index count = std::min(kStepBytes, buffer.size() - done);
        if (inflater.fill(buffer.data() + done, count) != count)
            rejectAsDamaged();
    }
}

void inflateAtOnce(const Bytes& stored, const Buffer& buffer) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor || libdeflate_deflate_decompress(decompressor.get(), stored.data(), stored.size(), buffer.data(),
                                                       buffer.size(), nullptr) != LIBDEFLATE_SUCCESS)
        rejectAsDamaged();
}

Bytes inflated(const Bytes& stored, Index size, const Control& control) {
    // libdeflate is faster than zlib, but cannot be interrupted. Up to this size it finishes before a user could
    // cancel.
    constexpr Index kLargestAtOnce = 128 << 20;
    // Deflate encodes at most 258 bytes in 2 bits, so a larger stated size is false and is rejected before allocating.
    constexpr Index kLargestRatio = 1032;
    if (size / kLargestRatio > stored.size())
        reject("damaged: {} compressed bytes cannot hold the {} that it claims", stored.size(), size);
    const Buffer buffer = decodeBuffer(DType::UInt8, {size});
    if (size > kLargestAtOnce && control.stop.stop_possible())
        inflateInSteps(stored, buffer, control);
    else
        inflateAtOnce(stored, buffer);
    return buffer.bytes();
}

Index checksumOf(const Bytes& content, const Control& control) {
    std::uint32_t checksum = 0;
    for (Index done = 0; done < content.size(); done += kStepBytes) {
        control.checkpoint(done, content.size());
        checksum = libdeflate_crc32(checksum, content.data() + done, std::min(kStepBytes, content.size() - done));
    }
    return checksum;
}

} // namespace

ZipArchive::ZipArchive(Bytes bytes) : m_bytes(std::move(bytes)) {
    const Directory directory = findDirectory(m_bytes);
    if (directory.count > limits::kEntries)
        reject("{} zip members, over the limit of {} entries", directory.count, limits::kEntries);
    ByteReader reader(m_bytes, directory.offset);
    for (Index number = 0; number < directory.count; ++number)
        m_members.push_back(readDirectoryRecord(reader));
}

Bytes ZipArchive::read(const ZipMember& member, const Control& control) const {
    const Bytes stored = storedBytes(m_bytes, member);
    const bool deflated = member.method == kDeflated;
    Bytes content = deflated ? inflated(stored, member.size, control) : stored;
    // torch writes 0 when told to skip the checksum.
    if (member.checksum != 0 && member.checksum != checksumOf(content, deflated ? control.silent() : control))
        reject("damaged: the CRC of zip member '{}' does not match its data", printable(member.name));
    return content;
}

Bytes ZipArchive::peek(const ZipMember& member, Index count) const {
    const Bytes stored = storedBytes(m_bytes, member);
    if (member.method == kStored)
        return stored.slice(0, std::min(count, stored.size()));
    const Buffer buffer(std::min(count, member.size));
    return buffer.bytes().slice(0, Inflater(stored).fill(buffer.data(), buffer.size()));
}

bool looksLikeZip(const Bytes& bytes) {
    return bytes.text().starts_with("PK\3\4") || bytes.text().starts_with(kEndRecord);
}

} // namespace ti
