#include "core/io/zip.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/byte_reader.hpp"
#include "core/io/entry.hpp"

#include <libdeflate.h>
#define ZLIB_CONST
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

Bytes inflateWhole(const Bytes& stored, Index size) {
    const Buffer buffer = decodeBuffer(DType::UInt8, {size});
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor || libdeflate_deflate_decompress(decompressor.get(), stored.data(), stored.size(), buffer.data(),
                                                       size, nullptr) != LIBDEFLATE_SUCCESS)
        reject("damaged: its compressed data cannot be inflated");
    return buffer.bytes();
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

Bytes ZipArchive::read(const ZipMember& member) const {
    const Bytes stored = storedBytes(m_bytes, member);
    Bytes content = member.method == kStored ? stored : inflateWhole(stored, member.size);
    // torch writes 0 when told to skip the checksum.
    if (member.checksum != 0 && member.checksum != libdeflate_crc32(0, content.data(), content.size()))
        reject("damaged: the CRC of zip member '{}' does not match its data", printable(member.name));
    return content;
}

Bytes ZipArchive::peek(const ZipMember& member, Index count) const {
    const Bytes stored = storedBytes(m_bytes, member);
    if (member.method == kStored)
        return stored.slice(0, std::min(count, stored.size()));
    // zlib, because libdeflate cannot stop part way.
    const Buffer buffer(std::min(count, member.size));
    z_stream stream{};
    stream.next_in = stored.octets();
    stream.avail_in = static_cast<uInt>(std::min(stored.size(), kSeeZip64));
    stream.next_out = buffer.data();
    stream.avail_out = static_cast<uInt>(buffer.size());
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const int status = inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    if (status != Z_OK && status != Z_STREAM_END)
        reject("damaged: its compressed data cannot be inflated");
    return buffer.bytes().slice(0, buffer.size() - stream.avail_out);
}

bool looksLikeZip(const Bytes& bytes) {
    return bytes.text().starts_with("PK\3\4") || bytes.text().starts_with(kEndRecord);
}

} // namespace ti
